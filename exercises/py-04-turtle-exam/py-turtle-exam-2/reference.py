print(360 // {{turn}} * {{length}})
