title: dart_pytorch
about: >-
  Pooling of the dart_pytorch package, from the Dart project in the current folder or in
  OPPARITY_DART_PROJECT.
worker:
  - sh
  - -c
  - >-
    DART_PYTORCH_AUTO_DOWNLOAD=0 DASH__SUPPRESS_ANALYTICS=true
    exec dart --packages="${OPPARITY_DART_PROJECT:-.}/.dart_tool/package_config.json" "$1"
  - dart
  - "{workers}/dart_worker.dart"
install: install the Dart SDK, then run `dart pub add dart_pytorch` in your project
backward: false
language: dart
script: |
  {% macro dart(value) %}
  {{- value.name if value.name is defined else value | tojson -}}
  {% endmacro %}
  {% if tensors[0].dtype not in ("float32", "float16") %}
  import 'dart:typed_data';

  {% endif %}
  import 'package:dart_pytorch/core/nn/vision/pool2d.dart';
  import 'package:dart_pytorch/core/tensor/tensor.dart';

  {% if call.api == "globalAvgPool2dKeepDims" %}
  Tensor globalAvgPool2dKeepDims(Tensor x) => globalAvgPool2d(x).reshape([...x.shape.take(2), 1, 1]);

  {% endif %}
  void main() {
  {% for t in tensors %}
  {% set values = t.literal | replace("[", "") | replace("]", "") | replace("float('nan')", "double.nan") | replace("float('inf')", "double.infinity") | replace("float('-inf')", "-double.infinity") %}
  {% if t.dtype in ("float32", "float16") %}
    final {{ t.name }} = Tensor.fromList({{ t.shape | list }}, [{{ values }}], device: Device.CPU){{ ".toFp16()" if t.dtype == "float16" else "" }};
  {% else %}
    // The package has no {{ t.dtype }} tensor, so this does not compile.
    final {{ t.name }} = Tensor.fromFloat32List({{ t.shape | list }}, {{ "Float64" if "float" in t.dtype else "Int64" }}List.fromList([{{ values }}]));
  {% endif %}
  {% endfor %}
    final output = {{ call.api }}(
  {%- for value in call.call.args %}{{ dart(value) }}{{ "" if loop.last else ", " }}{% endfor %}
  {%- for name, value in call.call.kwargs.items() %}, {{ name }}: {{ dart(value) }}{% endfor %});
    print('${output.shape} ${output.toList()}');
  }
