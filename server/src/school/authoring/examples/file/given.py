import csv


def read_rows(filename: str) -> list[dict[str, str]]:
    """Each row, like {"name": "Ada", "score": "72"}."""
    with open(filename) as file:
        return list(csv.DictReader(file))
