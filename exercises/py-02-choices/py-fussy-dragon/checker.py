import re

WORDS = {"yum", "roar"}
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


def check(case: tuple[object, ...], expected: str, got: str) -> bool | str:
    """Passes the right word among any words but the other answers."""
    right = answers(expected)[0][0]
    said = {word for word, _ in answers(got)}
    wrong = sorted(said - {right})
    if wrong and right in said:
        return f"It prints `{wrong[0]}` and `{right}`. It should print only `{right}`."
    if wrong:
        return f"It prints `{wrong[0]}`, but it should print `{right}`."
    return right in said or f"It should print `{right}`, and only that answer."
