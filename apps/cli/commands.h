/* The program's commands, in the order that its help lists them. Each is a Command called NAME_command. */
COMMAND(render)
COMMAND(view)
COMMAND(export)
COMMAND(list)
COMMAND(show)
COMMAND(light)
COMMAND(probe)
COMMAND(almanac)
