print({{y}} - {{down}} + {{back}})
