features:
  flushes: floating and dtype != 'float16'
  holds_subnormal: flushes and some(0 < abs(input) < smallest_normal)
  least_subnormal: 2 ** -1074 if dtype == 'float64' else 2 ** -149
