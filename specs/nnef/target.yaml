title: torch-to-nnef on tract
about: The PyTorch call, exported to NNEF by torch-to-nnef and run by tract.
versions: '==0.23.9'
package: tract
worker: ["{python}", "{workers}/nnef_worker.py"]
install: "{python} -m pip install 'torch-to-nnef>=0.24.12' 'tract>=0.23.2' 'torch<2.16'"
backward: false
modes:
  eager: 100  # each case is exported
script: |
  import sys
  import tempfile
  from pathlib import Path
  from unittest.mock import patch

  import torch
  import torch_to_nnef
  import tract

  {% for t in tensors %}
  {{ t.name }} = torch.{{ "tensor(" ~ t.literal if t["values"] else "zeros(" ~ t.shape }}, dtype=torch.{{ t.dtype }})
  {% endfor %}
  {% set names = tensors | map(attribute="name") | join(", ") %}
  model = torch.nn.Module().eval()
  model.forward = lambda {{ names }}: {{ call }}
  # These settings keep the exporter from downloading a tract program.
  with patch("torch_to_nnef.inference_target.tract.TractCli.version", tract.version()):
      settings = torch_to_nnef.TractNNEF(
          tract.version(), check_io=False, specific_tract_binary_path=Path(sys.executable)
      )
  with tempfile.TemporaryDirectory() as folder:
      path = torch_to_nnef.export_model_to_nnef(model, ({{ names }},), Path(folder, "call.nnef"), settings)
      runnable = tract.nnef().load(path).into_runnable()
  print(*(each.to_numpy() for each in runnable.run([each.numpy() for each in ({{ names }},)])), sep="\n")
