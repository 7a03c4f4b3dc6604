title: red-chainer
about: Max and average pooling of the red-chainer gem, in the ruby on your PATH.
worker: [ruby, "{workers}/red_chainer_worker.rb"]
install: gem install red-chainer
language: ruby
script: |
  {% macro ruby(value) %}
  {{- value.name if value.name is defined else value | tojson | replace("null", "nil") -}}
  {% endmacro %}
  require "set"
  require "chainer"
  include Chainer::Functions::Pooling

  {% if call.api == "max_pool_with_indices" %}
  # The gem numbers the cells of each window; PyTorch numbers those of the input plane.
  def max_pool_with_indices(x, ksize, stride: nil, pad: 0, cover_all: true, return_indices: false)
    pool = MaxPooling2D.new(ksize, stride: stride, pad: pad, cover_all: cover_all)
    output = pool.apply([x]).first
    return output unless return_indices

    height, width = pool.in_shape[2..]
    cells = Numo::Int64.cast(pool.indexes)
    rows = Numo::Int64.new(cells.shape[2], 1).seq(-pool.ph, pool.sy) + cells / pool.kw
    columns = Numo::Int64.new(cells.shape[3]).seq(-pool.pw, pool.sx) + cells % pool.kw
    indices = rows * width + columns
    indices[(rows.lt(0) | rows.ge(height) | columns.lt(0) | columns.ge(width)).where] = -1
    [output, indices]
  end

  {% endif %}
  {% for t in tensors + ([upstream] if upstream else []) %}
  {% set type = {"float32": "SFloat", "float64": "DFloat"}.get(t.dtype) or t.dtype | replace("uint", "UInt") | replace("int", "Int") %}
  {% set values = t.literal | replace("float('nan')", "Float::NAN") | replace("float('inf')", "Float::INFINITY") | replace("float('-inf')", "-Float::INFINITY") %}
  {{ t.name }} = Chainer::Variable.new(Numo::{{ type }}.{{ "cast(" ~ values if t["values"] else "zeros(" ~ t.shape | join(", ") }}))
  {% endfor %}
  output, indices = {{ call.api }}(
  {%- for value in call.call.args %}{{ ruby(value) }}{{ "" if loop.last else ", " }}{% endfor %}
  {%- for name, value in call.call.kwargs.items() %}, {{ name }}: {{ ruby(value) }}{% endfor %})
  {% if gradients %}
  output.grad = upstream.data
  output.backward
  p {{ gradients[0] }}.grad.to_a
  {% else %}
  p output.data.to_a
  p indices.to_a if indices
  {% endif %}
