include: _export.yaml
