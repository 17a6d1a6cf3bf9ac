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
        self.ahead.append(self.page)
        self.page = self.behind.pop()

    def forward(self):
        self.behind.append(self.page)
        self.page = self.ahead.pop()
