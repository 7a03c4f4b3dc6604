# Runs calls on the installed red-chainer gem (docs/protocol.md).

require "json"
require "set" # the gem's backward pass uses Set without loading it
begin
  require "chainer"
rescue LoadError => e
  abort(e.message.lines.first) # the last line is shown as the cause, and Ruby would end with its stack
end

POOLING = Chainer::Functions::Pooling
ARRAYS = {
  "float32" => Numo::SFloat, "float64" => Numo::DFloat, "uint8" => Numo::UInt8, "int8" => Numo::Int8,
  "int16" => Numo::Int16, "int32" => Numo::Int32, "int64" => Numo::Int64
}.freeze

# The gem numbers the cells of each window; PyTorch numbers those of the input plane.
# A cell of the padding has no such number, and becomes -1.
def plane_indices(pool)
  height, width = pool.in_shape[2..]
  cells = Numo::Int64.cast(pool.indexes)
  rows = Numo::Int64.new(cells.shape[2], 1).seq(-pool.ph, pool.sy) + cells / pool.kw
  columns = Numo::Int64.new(cells.shape[3]).seq(-pool.pw, pool.sx) + cells % pool.kw
  indices = rows * width + columns
  indices[(rows.lt(0) | rows.ge(height) | columns.lt(0) | columns.ge(width)).where] = -1
  indices
end

def max_pool_with_indices(x, ksize, stride: nil, pad: 0, cover_all: true, return_indices: false)
  pool = POOLING::MaxPooling2D.new(ksize, stride: stride, pad: pad, cover_all: cover_all)
  output = pool.apply([x]).first
  return_indices ? [output, plane_indices(pool)] : output
end

APIS = {
  "MaxPooling2D.max_pooling_2d" => POOLING::MaxPooling2D.method(:max_pooling_2d),
  "AveragePooling2D.average_pooling_2d" => POOLING::AveragePooling2D.method(:average_pooling_2d),
  "max_pool_with_indices" => method(:max_pool_with_indices)
}.freeze

# Ruby does not reflect default values, so they are read from the method's definition.
def parameters(function)
  file, line = function.source_location
  definition = File.readlines(file)[line - 1]
  function.parameters.map do |kind, name|
    next { name: name } unless kind == :key

    default = definition[/\b#{name}: (\w+)/, 1]
    { name: name, keyword_only: true, default: default == "nil" ? nil : JSON.parse(default) }
  end
end

def describe(apis)
  signatures = APIS.slice(*apis).transform_values { |function| { init: nil, call: parameters(function) } }
  { framework: "red-chainer", version: Chainer::VERSION, device: "CPU", mode: "eager", signatures: signatures }
end

def decode(record)
  type = ARRAYS.fetch(record["dtype"]) { |dtype| raise TypeError, "Numo has no #{dtype} array" }
  return type.zeros(*record["shape"]) if record["data"].empty?

  type.from_binary(record["data"].unpack1("m"), record["shape"]).dup
end

def encode(tensor)
  array = tensor.is_a?(Chainer::Variable) ? tensor.data : tensor
  { dtype: ARRAYS.key(array.class), shape: array.shape, data: [array.empty? ? "" : array.to_binary].pack("m0") }
end

def argument(value, tensors)
  return value.map { |item| argument(item, tensors) } if value.is_a?(Array)
  return value unless value.is_a?(Hash)
  return argument(value["list"], tensors) if value.key?("list")

  tensors.fetch(value.fetch("tensor"))
end

def attempt
  results = yield
  answer(outputs: results.map { |tensor| encode(tensor) })
  results
rescue StandardError => e
  answer(error: "#{e.class}: #{e.message.lines.first&.chomp}")
  nil
end

def run(call, upstream)
  tensors = nil
  output, = attempt do
    tensors = call["tensors"].transform_values { |record| Chainer::Variable.new(decode(record)) }
    args = argument(call["call"]["args"], tensors)
    kwargs = call["call"]["kwargs"].to_h { |name, value| [name.to_sym, argument(value, tensors)] }
    [APIS.fetch(call["api"]).call(*args, **kwargs)].flatten(1)
  end
  return if output.nil? || call["gradients"].empty?

  attempt do
    output.grad = output.data.class.cast(upstream.cycle.take(output.data.size)).reshape(*output.shape)
    output.backward
    call["gradients"].map { |name| tensors[name].grad }
  end
end

def answer(record)
  $stdout.puts(JSON.generate(record))
  $stdout.flush
end

device = ENV.fetch("OPPARITY_DEVICE", "CPU")
abort("red-chainer is run on the CPU only, not on #{device}") unless device.casecmp?("CPU")
$stdin.each_line do |line|
  request = JSON.parse(line)
  if request["do"] == "describe"
    answer(describe(request["apis"]))
  else
    request["calls"].each { |call| run(call, request["upstream"]) }
  end
  answer(done: true)
end
