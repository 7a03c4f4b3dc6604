op: lp_pool1d
mappings:
  - source: torch.nn.LPPool1d
    target: mindspore.nn.LPPool1d
    include: _lp_pool_class.yaml
  - source: torch.nn.functional.lp_pool1d
    target: mindspore.ops.lp_pool1d
    include: _lp_pool.yaml
