def big_enough(weights: list[int]) -> list[int]:
    return [weight for weight in weights if weight >= 200]
