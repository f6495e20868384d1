"""Running agents and heuristics that were written for Udacity's Isolation project.

Such code imports two modules of that project. `board` stands in for `isolation`, and
`sample_players` for the module of the same name. `adapter` turns the code into our agents.
"""
