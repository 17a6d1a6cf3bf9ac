import re

WORDS = {"change", "missing"}
DENIED = r"(\bnot|cannot|n['\u2019]t|\b(do|ca|wo)nt|, no)( (have|need|a|an|to|too))* \w+"


def answers(text: str) -> list[tuple[str, str]]:
    """Each line that gives one of the words, with that word.

    A line that lists several of the words gives no answer, and nor does "not ...".
    A question, or a word with an ending such as "-s", counts only if nothing else does.
    """
    plain, loose = [], []
    for line in text.lower().splitlines():
        rest = re.sub(DENIED, "", line)
        words = WORDS & set(re.findall(r"[a-z]+", rest))
        if len(words) == 1 and not line.rstrip().endswith("?"):
            plain.append((words.pop(), line))
        words = {word for word in WORDS if re.search(rf"\b{word}", rest)}
        if len(words) == 1:
            loose.append((words.pop(), line))
    return plain or loose


def numbers(line: str) -> set[float]:
    return {float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", line)}


def check(case: tuple[object, ...], expected: str, got: str) -> bool | str:
    """Passes a line that has the right word and its number, among any other words."""
    right, wanted = answers(expected)[0]
    got = got.lower().replace("no change", "change 0")
    said = [(word, line) for word, line in answers(got) if numbers(line)]
    for word, _ in said:
        if word != right:
            return f"It should print `{wanted}`, and not the word `{word}`."
    if any(numbers(wanted) <= numbers(line) for _, line in said):
        return True
    if any(-number in numbers(line) for number in numbers(wanted) for _, line in said):
        return f"It should print `{wanted}`, with no minus sign."
    if any(numbers(line) for _, line in said):
        return f"The word is right, but the number is not. It should print `{wanted}`."
    return f"It should print `{wanted}`, on one line."
