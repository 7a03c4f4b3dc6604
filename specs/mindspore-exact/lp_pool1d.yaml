op: lp_pool1d
include: _lp_pool.yaml
mappings:
  - source: torch.nn.LPPool1d
    target: compat.exact.LPPool1d
  - source: torch.nn.functional.lp_pool1d
    target: compat.exact.lp_pool1d
