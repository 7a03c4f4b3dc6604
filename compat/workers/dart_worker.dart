// Runs calls on the dart_pytorch package of a Dart project (docs/protocol.md).

import 'dart:convert';
import 'dart:io';
import 'dart:isolate';
import 'dart:mirrors';

import 'package:dart_pytorch/core/nn/vision/pool2d.dart';
import 'package:dart_pytorch/core/tensor/tensor.dart';

typedef Json = Map<String, dynamic>;

Tensor globalAvgPool2dKeepDims(Tensor x) => globalAvgPool2d(x).reshape([...x.shape.take(2), 1, 1]);

const Map<String, Function> apis = {
  'maxPool2d': maxPool2d,
  'globalAvgPool2d': globalAvgPool2d,
  'globalAvgPool2dKeepDims': globalAvgPool2dKeepDims,
};

List<Json> parameters(Function function) => [
  for (final each in (reflect(function) as ClosureMirror).function.parameters)
    {
      'name': MirrorSystem.getName(each.simpleName),
      if (each.isNamed) 'keyword_only': true,
      if (each.defaultValue?.reflectee case final value?) 'default': value,
    },
];

String packageVersion() {
  final library = Isolate.resolvePackageUriSync(Uri.parse('package:dart_pytorch/'))!;
  final pubspec = File.fromUri(library.resolve('../pubspec.yaml')).readAsStringSync();
  return RegExp(r'^version:\s*(\S+)', multiLine: true).firstMatch(pubspec)![1]!;
}

Json describe(List names) => {
  'framework': 'dart_pytorch',
  'version': packageVersion(),
  'device': 'CPU',
  'mode': 'eager',
  'signatures': {
    for (final name in names.where(apis.containsKey))
      name: {'init': null, 'call': parameters(apis[name]!)},
  },
};

Tensor decode(Json record) {
  final shape = List<int>.from(record['shape']);
  final bytes = base64Decode(record['data']);
  return switch (record['dtype']) {
    // Left to itself, the package puts a tensor of 4,096 elements or more on a GPU.
    'float32' => Tensor.fromFloat32List(shape, bytes.buffer.asFloat32List(), device: Device.CPU),
    'float16' => Tensor.fromFp16Bits(shape, bytes.buffer.asUint16List()),
    final dtype => throw ArgumentError('dart_pytorch has no $dtype tensor'),
  };
}

Json encode(Tensor tensor) => {
  'dtype': tensor.dtype.name.replaceFirst('fp', 'float'),
  'shape': tensor.shape,
  'data': base64Encode(tensor.toFloat32List().buffer.asUint8List()),
};

Object? argument(Object? value, Json tensors) => switch (value) {
  {'tensor': String name} => decode(tensors[name]),
  {'call': Json call} => apply(call, tensors),
  {'list': List items} => items,
  _ => value,
};

Tensor apply(Json call, Json tensors) => Function.apply(
  apis[call['api']]!,
  [for (final value in call['call']['args']) argument(value, tensors)],
  {
    for (final each in (call['call']['kwargs'] as Json).entries)
      Symbol(each.key): argument(each.value, tensors),
  },
);

// print() writes at once; stdout.writeln() would hold the answer back until the next await.
void answer(Json record) => print(jsonEncode(record));

void run(Json call) {
  try {
    answer({
      'outputs': [encode(apply(call, call['tensors']))],
    });
  } catch (error) {
    return answer({'error': '$error'.split('\n').first});
  }
  if ((call['gradients'] as List).isNotEmpty) {
    answer({'error': 'pooling in dart_pytorch records no gradient'});
  }
}

Future<void> main() async {
  final device = Platform.environment['OPPARITY_DEVICE'] ?? 'CPU';
  if (device.toUpperCase() != 'CPU') {
    stderr.writeln('dart_pytorch pools on the CPU only, not on $device');
    exit(1);
  }
  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final Json request = jsonDecode(line);
    if (request['do'] == 'describe') {
      answer(describe(request['apis']));
    } else {
      (request['calls'] as List).cast<Json>().forEach(run);
    }
    answer({'done': true});
  }
}
