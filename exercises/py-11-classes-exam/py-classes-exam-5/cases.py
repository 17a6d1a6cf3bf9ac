STEP = int("{{step}}")


def hero_with(name: str, gems: int) -> str:
    return f"hero = Hero({name!r}); hero.collect({gems}); hero.level(); hero.level()"


def levels() -> list[str]:
    return [
        hero_with("Juan", STEP - 1) + "; " + hero_with("Ife", STEP),
        hero_with("Ada", STEP * 23 - 1) + "; " + hero_with("Bo", STEP * 23),
    ]
