"""Format 1. `numbers` and `entries` are the journal; `actions` is the local undo stack; the rest can be rebuilt."""

APPLICATION_ID = int.from_bytes(b"CrdJ")
FORMAT_VERSION = 1

STATEMENTS = (
    "create table numbers (number integer primary key, id text not null unique)",
    # Clustered by proposition, so that a replay reads one run of pages.
    """create table entries (
        proposition integer not null, action text not null, position integer not null, kind text not null,
        believed integer not null, recorded integer not null, inputs text not null, note text not null,
        origin text not null, via text not null,
        primary key (proposition, action, position)
    ) without rowid""",
    """create table actions (
        number integer primary key, id text not null, label text not null, state text not null,
        propositions text not null
    )""",
    "create index actions_by_state on actions (state, number)",
    # Every pair that a link entry has ever named: these replay together.
    "create table ever_linked (near text not null, far text not null, primary key (near, far)) without rowid",
    """create table propositions (
        revision integer not null, place integer not null, title text not null, outcomes text, credence text,
        headline real, made real, revisited real, stale_on integer not null, words text not null,
        plain integer not null,
        id integer primary key, outcome_count integer not null, ordered integer not null, outcome integer not null,
        resolved_at real, due integer not null, tags text not null, peers text not null, tree integer not null,
        tree_size integer not null, backdated integer not null, changed_late integer not null,
        steps blob not null, reports blob not null
    )""",
    "create index propositions_by_revision on propositions (revision)",
    # The epoch changes when the file is replaced, and the revision with every action.
    "create table stamp (epoch integer not null, revision integer not null)",
    "insert into stamp values (random(), 0)",
    f"pragma application_id = {APPLICATION_ID}",
    f"pragma user_version = {FORMAT_VERSION}",
)
