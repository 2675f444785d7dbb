"""The parts of the service in one process, and what follows each commit."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from taskloom_planner.catalog import Catalog
from taskloom_service.auth.keys import Keyring
from taskloom_service.auth.vault import Vault
from taskloom_service.db.store import Store, open_store
from taskloom_service.db.unit import Effects
from taskloom_service.files.store import FileStore
from taskloom_service.pubsub import bus
from taskloom_service.pubsub.bus import Bus
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.watching import Watchers
from taskloom_service.scheduling.admission import Admission, Dispatch
from taskloom_service.scheduling.backlog_limit import SIGNALS, BacklogLimit
from taskloom_service.scheduling.permits import Permits
from taskloom_service.settings import Settings
from taskloom_service.spending.caps import TenantCaps
from taskloom_service.spending.shares import Shares
from taskloom_service.telemetry.events import Callback, Observer, events_of, log_event


@dataclass(frozen=True)
class Service:
    catalog: Catalog
    settings: Settings
    store: Store
    pubsub: Bus
    admission: Admission
    backlog: BacklogLimit
    unclaimed_signals: BacklogLimit
    files: FileStore
    permits: Permits
    caps: TenantCaps
    shares: Shares
    keyring: Keyring
    vault: Vault
    watchers: Watchers
    observers: list[Observer]
    """Called on the event loop with each committed event, so they must be quick."""

    def reads(self, tenant_id: str) -> Reads:
        return Reads(self.store.db, tenant_id)

    def after_commit(self, effects: Effects) -> None:
        if effects.admit:
            self.admission.request(effects.admit)
        if effects.outbox:
            self.pubsub.send(bus.OUTBOX, None)
        if effects.batches:
            self.pubsub.send(bus.BATCHES, None)
        for run in effects.interrupted:
            self.pubsub.send(bus.INTERRUPTED, run)
        for task_id, child_id in effects.settled:
            self.pubsub.send(bus.news_for(task_id), child_id)
        for task_id, ended in {event.task.id: event.task.ended for event in effects.events}.items():
            self.pubsub.send(bus.CHANGED, (task_id, ended), at_once=ended)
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
        pubsub = Bus(settings)
        stack.push_async_callback(pubsub.close)
        service = Service(
            catalog=catalog,
            settings=settings,
            store=store,
            pubsub=pubsub,
            admission=Admission(store.db, catalog, dispatch),
            backlog=BacklogLimit(store.db),
            unclaimed_signals=BacklogLimit(store.db, SIGNALS),
            files=FileStore(store.db, settings),
            permits=Permits(store, pubsub, settings.lease_s),
            caps=TenantCaps(store.db, catalog),
            shares=Shares(store, settings.lease_s),
            keyring=Keyring(store.db),
            vault=Vault(settings.secret_key, settings.secondary_secret_key),
            watchers=Watchers(pubsub),
            observers=list(observers),
        )
        stack.push_async_callback(service.admission.close)
        if on_event:
            service.observers.append(callback := Callback(on_event))
            stack.push_async_callback(callback.close)
        if watch:
            changes = pubsub.listening(bus.CHANGED, service.watchers.on_changed)
            await stack.enter_async_context(changes)
        store.on_commit = service.after_commit
        yield service
