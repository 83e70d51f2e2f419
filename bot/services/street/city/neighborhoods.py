"""Generating and naming the city, and reading and editing its neighborhoods."""

from bot.services.context import ActionContext, ReadContext
from bot.services.street.city import lookups
from rules import names
from rules.errors import ActionError
from rules.street.city import city_generator, neighborhoods
from rules.street.city.neighborhoods import Neighborhood, NeighborhoodUpdate


def list_neighborhoods(
    context: ReadContext, *, include_secrets: bool = False
) -> list[Neighborhood]:
    if include_secrets:
        context.require_referee("read the GM's notes")
    return neighborhoods.list_neighborhoods(context.state)


def get_with_secrets(context: ReadContext, neighborhood_id: str) -> Neighborhood:
    neighborhood = neighborhoods.get_neighborhood(context.state, neighborhood_id)
    lookups.require_neighborhood_access(context, neighborhood, "read the GM's notes")
    return neighborhood


def generate_city(
    context: ActionContext, name: str | None, size: int, *, start_over: bool
) -> list[Neighborhood]:
    state = context.transaction
    context.require_referee("make a city")
    if start_over:
        documents = city_generator.list_replaced_documents(state)
        context.require_secret_access(
            "replace this city", *documents, alternative="/city add grows it."
        )
        city_generator.delete_city(state)
    elif state.list_all(Neighborhood):
        raise ActionError(
            "This campaign has a city already. /city add grows it, and start_over "
            "replaces its neighborhoods and cast, except villains of your own."
        )
    city_generator.generate_city(state, None if name is None else names.clean_name(name), size)
    return list_neighborhoods(context)


def rename_city(context: ActionContext, name: str) -> None:
    context.require_referee("name the city")
    neighborhoods.rename_city(context.transaction, name)


def add_neighborhood(context: ActionContext, name: str, update: NeighborhoodUpdate) -> Neighborhood:
    context.require_referee("add a neighborhood")
    return neighborhoods.create_neighborhood(context.transaction, name, update)


def edit_neighborhood(
    context: ActionContext, name: str, update: NeighborhoodUpdate
) -> Neighborhood:
    old = neighborhoods.resolve_neighborhood(context.transaction, name)
    context.require_referee("edit a neighborhood")
    if update.notes is not None:
        lookups.require_neighborhood_access(context, old, f"change the notes on {old.name}")
    return neighborhoods.update_neighborhood(context.transaction, old, update)


def remove_neighborhood(context: ActionContext, name: str) -> None:
    context.require_referee("remove a neighborhood")
    neighborhood = context.transaction.get_by_name(Neighborhood, name)
    lookups.require_neighborhood_access(context, neighborhood, f"remove {neighborhood.name}")
    neighborhoods.remove_neighborhood(context.transaction, neighborhood)
