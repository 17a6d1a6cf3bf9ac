class Browser:
    def __init__(self, page: str) -> None:
        self.page = page
        self.behind: list[str] = []
        self.ahead: list[str] = []

    def visit(self, page: str) -> None:
        self.behind.append(self.page)
        self.page = page
        self.ahead = []

    def back(self) -> None:
        if len(self.behind) > 0:
            self.ahead.append(self.page)
            self.page = self.behind.pop()

    def forward(self) -> None:
        if len(self.ahead) > 0:
            self.behind.append(self.page)
            self.page = self.ahead.pop()
