op: avg_pool1d
mappings:
  - source: torch.nn.AvgPool1d
    target: mindspore.nn.AvgPool1d
    include: _avg_pool_class.yaml
    without: dtype
    requires:
      float-dtype:
        holds: dtype in ('float16', 'float32', 'float64') or (as_mean and not floating and dtype != 'bool')
        words: the input is float16, float32 or float64, or holds integers and has one window
        note: bfloat16 is refused, and so is int64 unless there is only one window.
    differences:
      more-integers:
        kind: accepts
        when: as_mean and not floating and dtype not in ('int64', 'bool') and not invalid
        words: the input holds integers other than int64, and there is one window
        note: Integers are accepted that PyTorch refuses, and their sum can wrap around.
      large-integers:
        kind: values
        when: as_mean and dtype == 'int64'
        where: window_magnitude > 2 ** 24
        # Near 2**63 either side can wrap around.
        within: where(window_magnitude < 2 ** 62, 1 + (window_size + 4) * 2 ** -24 * magnitude, inf)
        words: an int64 window adds up to more than 2**24
        note: The mean of int64 values is only as accurate as float32.
  - source: torch.nn.functional.avg_pool1d
    target: mindspore.ops.avg_pool1d
    include: _avg_pool_function.yaml
  - source: torch.nn.AvgPool1d
    target: mindspore.mint.nn.AvgPool1d
    include: _mint.yaml
  - source: torch.nn.functional.avg_pool1d
    target: mindspore.mint.nn.functional.avg_pool1d
    include: _mint.yaml
