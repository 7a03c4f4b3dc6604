title: compat.exact
about: Replacements for MindSpore's operators, with PyTorch's names, arguments and results.
versions: '>=2.8,<2.11'
package: mindspore
worker: ["{python}", "{workers}/exact_worker.py"]
install: "{python} -m pip install --force-reinstall mindspore==2.10.0 'numpy<2'"
modes:
  pynative: 400
  graph: 12  # each case compiles
script: |
  import mindspore

  import compat.exact

  {% if device != "CPU" %}
  mindspore.set_device("{{ device }}")
  {% endif %}
  {% if mode == "graph" %}
  mindspore.set_context(mode=mindspore.GRAPH_MODE)
  {% endif %}
  {% for t in tensors + ([upstream] if upstream else []) %}
  {{ t.name }} = mindspore.{{ "Tensor(" ~ t.literal if t["values"] else "ops.zeros(" ~ t.shape }}, mindspore.{{ t.dtype }})
  {% endfor %}
  {% set names = tensors | map(attribute="name") | join(", ") %}
  {% if gradients or mode == "graph" %}
  {% if call.init %}
  layer = {{ call.api }}{{ call.init }}
  {% endif %}


  {% if mode == "graph" %}
  @mindspore.jit
  {% endif %}
  def forward({{ names }}):
      return {{ "layer" if call.init else call.api }}{{ call.call }}{{ "[0]" if gradients and outputs > 1 else "" }}


  {% if gradients %}
  backward = mindspore.ops.GradOperation(get_all=True, sens_param=True)(forward)
  {% set first = names.split(", ").index(gradients[0]) %}
  print(*backward({{ names }}, upstream)[{{ first or "" }}:{{ first + gradients | length }}], sep="\n")
  {% else %}
  print(forward({{ names }}))
  {% endif %}
  {% else %}
  print({{ call }})
  {% endif %}
