from given import read_rows


def top_score(filename: str) -> int:
    return max(int(row["score"]) for row in read_rows(filename))


def save_passes(filename: str, target: str) -> None:
    with open(target, "w") as file:
        for row in read_rows(filename):
            if int(row["score"]) >= 50:
                file.write(row["name"] + "\n")
