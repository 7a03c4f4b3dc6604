"""A covering array: few rows in which every three factors meet in every combination of their choices."""

import random
from functools import cache
from itertools import combinations, product

STRENGTH = 3


@cache
def covering_rows(levels: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Greedy, so the early rows cover the most. `levels` is the number of choices of each factor."""
    strength, order = min(STRENGTH, len(levels)), random.Random(0)
    wanted = [
        tuple(zip(factors, choices, strict=True))
        for factors in combinations(range(len(levels)), strength)
        for choices in product(*(range(levels[factor]) for factor in factors))
    ]
    order.shuffle(wanted)
    # The largest groups set the number of rows, so they go first and the others fit in beside them.
    wanted.sort(key=lambda combination: -sum(levels[factor] for factor, _ in combination))
    missing, rows = set(wanted), []
    for combination in wanted:
        if combination not in missing:
            continue
        row = dict(combination)
        for factor in set(range(len(levels))) - row.keys():
            groups = list(combinations(row.items(), strength - 1))
            gains = {
                choice: sum(tuple(sorted((*group, (factor, choice)))) in missing for group in groups)
                for choice in order.sample(range(levels[factor]), levels[factor])
            }
            row[factor] = max(gains, key=gains.__getitem__)
        missing.difference_update(combinations(sorted(row.items()), strength))
        rows.append(tuple(choice for _, choice in sorted(row.items())))
    return rows
