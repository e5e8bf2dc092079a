"""Commands that import and export."""

from credjournal.cli.commands import Commands, message


def register(commands: Commands) -> None:
    importing = commands.add("import", "import", lambda j, o: message(j.import_file(o.file, me=o.me).sentences[0]))
    importing.add_argument("file", metavar="FILE")
    importing.add_argument("--me")
