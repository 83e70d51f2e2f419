"""Help topics: the Markdown files in `bot/help`, named `order-topic.md`, titled on line one."""

from functools import cache
from importlib.resources import files

from bot.views.message import Card, Select, SelectOption
from rules.names import resolve_name
from rules.types import FrozenStruct


class Topic(FrozenStruct):
    key: str
    title: str
    text: str


@cache
def load_topics() -> dict[str, Topic]:
    topics = {}
    for file in sorted(files("bot").joinpath("help").iterdir(), key=lambda file: file.name):
        key = file.name.removesuffix(".md").partition("-")[2]
        title, _, text = file.read_text(encoding="utf-8").partition("\n")
        topics[key] = Topic(key, title.removeprefix("# "), text.strip())
    return topics


def render_topic(name: str) -> Card:
    """Return the card of the topic whose key or title is `name`."""
    topics = load_topics() | {topic.title: topic for topic in load_topics().values()}
    topic = resolve_name(name, topics, "help topic")
    options = [
        SelectOption(other.title, other.key, is_selected=other is topic)
        for other in load_topics().values()
    ]
    return Card(
        topic.title, [topic.text], [Select("Another topic", ("help",), options)], ephemeral=True
    )
