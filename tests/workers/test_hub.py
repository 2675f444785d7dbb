import socket
import threading
import time

from kombu.asynchronous import Hub

from taskloom_workers.celery.private_api import wake_on_call_soon


def test_a_call_from_another_thread_ends_the_hubs_poll_on_each_connection(last_of_all):
    hub = Hub()
    silent = last_of_all.enter_context(socket.create_server(("127.0.0.1", 0)))
    for _ in range(2):
        wake_on_call_soon(hub)
        hub.add_reader(silent, print)
        polling, called = threading.Event(), threading.Event()
        hub.on_tick = {polling.set}

        def call(polling=polling, called=called):
            polling.wait()
            hub.call_soon(called.set)

        threading.Thread(target=call).start()
        loop, began = hub.create_loop(), time.monotonic()
        next(loop)
        assert time.monotonic() - began < 0.9  # An undisturbed poll lasts a second.
        hub.reset()  # As Celery does when a connection is lost. It runs the pending calls.
        assert called.is_set()
    hub.close()
