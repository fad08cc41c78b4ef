"""Loading the daemon's libraries, which is most of what a first search waits for and most of its memory."""

import gc
import os
import threading
from importlib import import_module

from sidelight.server.memory import share_one_heap


def load_libraries() -> None:
    # aiohttp reads every root certificate, for a client unused here.
    os.environ["SSL_CERT_FILE"] = os.devnull
    share_one_heap()
    gc.disable()  # Importing makes a great many objects, and no garbage.
    from sidelight import model

    # The model loads in native code, so a second core can do that during the imports.
    threading.Thread(target=model.load).start()
    import_module("sidelight.server.app")
    import_module("numba.core.registry").cpu_target.target_context.refresh()  # The rest of numba's imports.
    from sidelight.text.addresses import suffix_list

    suffix_list()  # Else the warm-up and the first search would each parse it.
    gc.freeze()
    gc.enable()
