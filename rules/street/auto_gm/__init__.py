"""The automatic GM: the decisions that the game's text leaves to a person.

`director` starts scenes, `turns` responds to rolls, and `advice` selects a hero's next step. The
bot and the simulator both call these three modules.
"""
