print({{hours}} * 2 ** {{extra}})
