class Browser:
    def __init__(self, page):
        self.page = page
        self.behind = []
        self.ahead = []

    def visit(self, page):
        self.behind.append(self.page)
        self.page = page
        self.ahead = []

    def back(self):
        if len(self.behind) > 0:
            self.ahead.append(self.page)
            self.page = self.behind.pop()

    def forward(self):
        if len(self.ahead) > 0:
            self.behind.append(self.page)
            self.page = self.ahead.pop()
