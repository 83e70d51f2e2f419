from bot.interactions.responder import Responder


def force_deferral(monkeypatch):
    """Defer every interaction at once, because SimCord stops the clock while the bot is busy.

    The fault suite in bench/faults exercises the real timer.
    """
    initialize = Responder.__init__

    def initialize_and_defer(responder, *arguments, **options):
        initialize(responder, *arguments, **options)
        responder.start_deferral()

    monkeypatch.setattr(Responder, "__init__", initialize_and_defer)
