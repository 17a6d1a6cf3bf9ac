class Browser:
    def __init__(self, page):
        self.page = page

    def visit(self, page):
        self.page = page

    # Write back and forward here. The other methods need more lines too.


tab = Browser("home")
tab.visit("news")
print(tab.page)
