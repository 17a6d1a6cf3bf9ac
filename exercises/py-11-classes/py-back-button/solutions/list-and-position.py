class Browser:
    def __init__(self, page):
        self.pages = [page]
        self.go_to(0)

    def go_to(self, position):
        if 0 <= position < len(self.pages):
            self.position = position
            self.page = self.pages[position]

    def visit(self, page):
        self.pages = self.pages[: self.position + 1]
        self.pages.append(page)
        self.forward()

    def back(self):
        self.go_to(self.position - 1)

    def forward(self):
        self.go_to(self.position + 1)
