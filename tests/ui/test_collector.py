import gc
import threading

from boostviz.ui.worker import Worker


def test_cycles_are_never_collected_on_a_worker(user):
    """A job that leaves many new objects makes a collection due just as its thread ends."""
    threads = set()

    def note(*_):
        threads.add(threading.current_thread())

    worker = Worker(user.window)
    gc.callbacks.append(note)
    try:
        for _ in range(3):
            worker.start("Making", lambda *_: [[] for _ in range(20_000)], len, print)
            worker.join()
            user.settle()
            user.until(gc.isenabled)
        gc.collect(0)
    finally:
        gc.callbacks.remove(note)
    assert threads == {threading.main_thread()}
