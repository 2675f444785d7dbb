"""The parts of the service in one process, and what follows each commit."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from planner.catalog import Catalog
from task_service import signals as topics
from task_service.admission import Admission, Dispatch
from task_service.backlog import Backlog
from task_service.events import Callback, Observer, events_of, log_event
from task_service.keys import Keyring
from task_service.queries import Reads
from task_service.settings import Settings
from task_service.signals import Signals
from task_service.store import Store, open_store
from task_service.unit import Effects
from task_service.vault import Vault
from task_service.watching import Watchers


@dataclass(frozen=True)
class Service:
    catalog: Catalog
    settings: Settings
    store: Store
    signals: Signals
    admission: Admission
    backlog: Backlog
    keyring: Keyring
    vault: Vault
    watchers: Watchers
    observers: list[Observer]
    """Called on the event loop with each committed event, so they must be quick."""

    def reads(self, tenant_id: str) -> Reads:
        return Reads(self.store.db, tenant_id)

    def after_commit(self, effects: Effects) -> None:
        if effects.admit:
            self.admission.request()
        if effects.outbox:
            self.signals.send(topics.OUTBOX, None)
        for run in effects.interrupted:
            self.signals.send(topics.INTERRUPTED, run)
        for changed in {task.id: task.ended for task, *_ in effects.events}.items():
            self.signals.send(topics.CHANGED, changed)
        for event in events_of(effects):
            for observe in self.observers:
                # Such as a log on a full disk. The commit's callers must still hear of it.
                with suppress(Exception):
                    observe(event)


@asynccontextmanager
async def open_service(
    catalog: Catalog,
    settings: Settings,
    dispatch: Dispatch,
    *,
    on_event: Observer | None = None,
    observers: Sequence[Observer] = (log_event,),
    watch: bool = True,
) -> AsyncIterator[Service]:
    """`watch` is for a process that serves the API, and so must hear of every change."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(settings))
        signals = Signals(settings)
        stack.push_async_callback(signals.close)
        service = Service(
            catalog=catalog,
            settings=settings,
            store=store,
            signals=signals,
            admission=Admission(store.db, catalog, dispatch),
            backlog=Backlog(store.db),
            keyring=Keyring(store.db),
            vault=Vault(settings.secret_key),
            watchers=Watchers(signals),
            observers=list(observers),
        )
        stack.push_async_callback(service.admission.close)
        if on_event:
            service.observers.append(callback := Callback(on_event))
            stack.push_async_callback(callback.close)
        if watch:
            changes = signals.listening(topics.CHANGED, service.watchers.on_changed)
            await stack.enter_async_context(changes)
        store.on_commit = service.after_commit
        yield service
