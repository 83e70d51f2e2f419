"""Read the fields of a captured modal."""


def get_modal_field(response, key):
    fields = (label["component"] for label in response.modal["components"])
    (field,) = (field for field in fields if field["custom_id"] == key)
    return field


def get_select_options(response, key):
    """Return the option values of the modal's select `key`, by label."""
    options = get_modal_field(response, key)["options"]
    return {option["label"]: option["value"] for option in options}
