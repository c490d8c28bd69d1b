"""`serve`, and the tokens that it accepts."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli.commands import register
from indexer.cli.console import say, writing_stdout
from indexer.cli.options import ConfigOption, IndexChoice, IndexOption, SummaryFormat, SummaryFormatOption
from indexer.errors import InputError
from indexer.extras import needs_extra

if TYPE_CHECKING:
    from indexer.server.serving import Listening

_Name = Annotated[str, typer.Argument(metavar="NAME", help="The reviewer's name, or the platform's.")]


def serve(
    *,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    moss_port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Also speak the MOSS protocol, on this port.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", envvar="PLAGINDEX_URL", help="The address of a reverse proxy before it."),
    ] = None,
    choice: IndexChoice,
) -> None:
    """Serve the index to several reviewers, a course platform and MOSS clients."""
    if not host.strip():
        raise InputError("--host is empty. Give an address, or 0.0.0.0 for all of this machine's.")
    with needs_extra("server"):
        import python_multipart  # noqa: F401  # FastAPI would miss it only later.

        from indexer.server import serving

    serving.serve(choice.location(), host, port, moss_port, url or "", _announce)


def _announce(listening: "Listening") -> None:
    if listening.sign_in_link:
        say(f"Sign in with this link. It is shown only once: {listening.sign_in_link}")
    if listening.moss:
        say(f"MOSS clients connect to {listening.moss}, with a moss or reviewer token as their user id.")
    if not (listening.address.is_loopback or listening.address.public_url):
        say("Tokens and students' code cross the network unencrypted. Put a reverse proxy with TLS before this.")
    with writing_stdout():
        print(listening.address.own_url)


def add(
    *,
    name: _Name,
    role: Annotated[
        str,
        typer.Option(
            metavar="reviewer|submitter|moss",
            help="A submitter can only add work, and learns of no match. moss is a short user id for MOSS clients.",
        ),
    ],
    collection: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Limit it to this collection, or to all like cs101/*. Repeatable."),
    ] = None,
    platform: Annotated[
        str | None, typer.Option(metavar="NAME", help="Let it submit under this platform's ids, such as canvas.")
    ] = None,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Make a token, and print it. Only its hash is kept."""
    from indexer.catalog.tokens import TokenRole, add_token, doubts_about, open_or_create

    if role.lower() not in set(TokenRole):
        raise InputError(f"{role[:40]!r} is not a token's role. Use reviewer, submitter or moss.")
    with open_or_create(IndexChoice(index, config).location()) as catalog:
        secret = add_token(catalog, name, TokenRole(role.lower()), collection or (), (platform or "").lower())
        print(secret)
        for doubt in doubts_about(catalog, secret):
            say(doubt)


def list_tokens(
    *, format: SummaryFormatOption = SummaryFormat.TABLE, index: IndexOption = None, config: ConfigOption = None
) -> None:
    """List the tokens, also those that were revoked."""
    from indexer.catalog.opening import open_catalog
    from indexer.catalog.tokens import stored_tokens
    from indexer.cli.summaries import show_json, show_table

    with open_catalog(IndexChoice(index, config).location()) as catalog:
        tokens = stored_tokens(catalog)
    if format is SummaryFormat.JSON:
        show_json({"tokens": [{key: value for key, value in asdict(t).items() if key != "hash"} for t in tokens]})
    elif tokens:
        rows = [
            (t.name, t.role, ", ".join(t.collections) or "all", t.platform, t.created[:10], t.revoked[:10])
            for t in tokens
        ]
        show_table(("Name", "Role", "Collections", "Platform", "Made", "Revoked"), rows)
    else:
        say("No tokens.")


def revoke(*, name: _Name, index: IndexOption = None, config: ConfigOption = None) -> None:
    """Revoke a token. A running server refuses it from the next request on."""
    from indexer.catalog.opening import open_catalog
    from indexer.catalog.tokens import revoke_token

    with open_catalog(IndexChoice(index, config).location()) as catalog:
        revoke_token(catalog, name)
    say(f"Revoked the token of {name}. Its verdicts and submissions stay.")


def register_all(app: typer.Typer) -> None:
    register(app, serve, "--port 8000", "--moss-port 7690", "--url https://plagindex.example.edu")
    tokens = typer.Typer(help="Who may use the server.", no_args_is_help=True)
    for name, command, example in (
        ("add", add, "'Ann Lee' --role reviewer --collection 'cs101/*'"),
        ("list", list_tokens, "--format json"),
        ("revoke", revoke, "'Ann Lee'"),
    ):
        tokens.command(name, epilog=f"Examples:\n\nplagindex token {name} {example}")(command)
    app.add_typer(tokens, name="token")
