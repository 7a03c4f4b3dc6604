title: PyTorch
versions: '>=2.6,<2.17'
worker: ["{python}", "{workers}/torch_worker.py"]
install: "{python} -m pip install --force-reinstall torch==2.13.0 'numpy<2'"
link: https://docs.pytorch.org/docs/{{ version.split(".")[:2] | join(".") or "stable" }}/generated/{{ api }}.html
script: |
  import torch

  {% for t in tensors + ([upstream] if upstream else []) %}
  {{ t.name }} = torch.{{ "tensor(" ~ t.literal if t["values"] else "zeros(" ~ t.shape }}, dtype=torch.{{ t.dtype }}
  {{- ", device='%s'" % device.lower() if device != "CPU" else "" }}
  {{- ", requires_grad=True" if t.name in gradients else "" }})
  {% endfor %}
  {% if gradients %}
  output = {{ call }}
  print(*torch.autograd.grad(output{{ "[0]" if outputs > 1 else "" }}, [{{ gradients | join(", ") }}], upstream), sep="\n")
  {% else %}
  print({{ call }})
  {% endif %}
