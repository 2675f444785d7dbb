import re

import psutil

from taskloom.testing import call, say, use


def test_api_and_worker_share_memory_and_the_mcp_server_ends_with_its_worker(new_stack):
    with new_stack("tests.workers.extras_app:app") as stack:
        worker = stack.worker()
        first, script = stack.submit("Where?", call(use("shop_where_am_i")), say("In Lisbon."))
        stack.answer(first)
        [server] = re.findall(r'"pid":(\d+)', script.seen())

        assert "Lisbon" in stack.client.search_memory("lead", "Where? Portugal").items[0].text
        stack.client.remember("lead", "My cat Miso only eats salmon.")
        second, script = stack.submit("What food does the pet like?", say("Salmon."))
        stack.answer(second)
        assert "Miso" in script.seen()

        worker.terminate()
        stack.until(lambda: not worker.alive, "the worker has stopped")
        assert not psutil.pid_exists(int(server))
