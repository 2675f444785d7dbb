SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA taskloom;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE taskloom.api_keys (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    digest character varying NOT NULL COLLATE pg_catalog."C",
    name character varying COLLATE pg_catalog."C",
    scopes json NOT NULL,
    created_at double precision NOT NULL,
    revoked_at double precision,
    roles json
);
CREATE TABLE taskloom.artifact_parts (
    location character varying NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE taskloom.artifacts (
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying COLLATE pg_catalog."C",
    gate_id character varying COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    type character varying NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    content bytea,
    created_at double precision NOT NULL,
    location character varying COLLATE pg_catalog."C"
);
CREATE TABLE taskloom.audit (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    actor character varying NOT NULL COLLATE pg_catalog."C",
    action character varying NOT NULL COLLATE pg_catalog."C",
    via character varying COLLATE pg_catalog."C",
    task_id character varying COLLATE pg_catalog."C",
    digest character varying COLLATE pg_catalog."C",
    details json NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE taskloom.bulk_actions (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    action character varying NOT NULL COLLATE pg_catalog."C",
    caller json NOT NULL,
    skipped json NOT NULL,
    matched integer NOT NULL,
    changed integer NOT NULL,
    next_batch integer NOT NULL,
    next_at double precision,
    created_at double precision NOT NULL
);
CREATE TABLE taskloom.bulk_batches (
    bulk_id character varying NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    task_ids json NOT NULL
);
CREATE TABLE taskloom.cache (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    key character varying NOT NULL COLLATE pg_catalog."C",
    value json NOT NULL,
    expires_at double precision NOT NULL,
    session_id character varying COLLATE pg_catalog."C",
    user_id character varying COLLATE pg_catalog."C"
);
CREATE TABLE taskloom.ended_passes (
    id character varying NOT NULL COLLATE pg_catalog."C",
    expires_at double precision NOT NULL
);
CREATE TABLE taskloom.erasures (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    kind character varying NOT NULL COLLATE pg_catalog."C",
    subject character varying COLLATE pg_catalog."C",
    tasks integer NOT NULL,
    error json,
    next_at double precision,
    through double precision NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE taskloom.inbox (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    key character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    about character varying COLLATE pg_catalog."C",
    body json,
    delivered boolean NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE taskloom.journal (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    type character varying NOT NULL COLLATE pg_catalog."C",
    key character varying COLLATE pg_catalog."C",
    identity character varying NOT NULL COLLATE pg_catalog."C",
    reads integer NOT NULL,
    data json NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE taskloom.kept_secrets (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    secrets bytea NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE taskloom.loose_content (
    location character varying NOT NULL COLLATE pg_catalog."C",
    due_at double precision NOT NULL
);
CREATE TABLE taskloom.map_items (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    call_key character varying NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    child_id character varying NOT NULL COLLATE pg_catalog."C",
    input json
);
CREATE TABLE taskloom.model_batches (
    id character varying NOT NULL COLLATE pg_catalog."C",
    pool character varying NOT NULL COLLATE pg_catalog."C",
    remote_id character varying COLLATE pg_catalog."C",
    sent_at double precision,
    failures integer NOT NULL,
    cancelled boolean NOT NULL,
    claim character varying COLLATE pg_catalog."C",
    poll_s double precision NOT NULL,
    created_at double precision NOT NULL,
    next_at double precision NOT NULL
);
CREATE TABLE taskloom.model_paces (
    model character varying NOT NULL COLLATE pg_catalog."C",
    requests_at double precision NOT NULL,
    tokens_at double precision NOT NULL,
    blocked_until double precision NOT NULL
);
CREATE TABLE taskloom.notices (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE taskloom.patches (
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying COLLATE pg_catalog."C",
    owner_id character varying NOT NULL COLLATE pg_catalog."C",
    status character varying NOT NULL COLLATE pg_catalog."C",
    merge_strategy character varying NOT NULL COLLATE pg_catalog."C",
    merge_key character varying COLLATE pg_catalog."C",
    content json NOT NULL,
    spawned_at double precision NOT NULL,
    created_at double precision NOT NULL,
    decided_at double precision,
    CONSTRAINT patches_status CHECK (((status)::text = ANY ((ARRAY['pending'::character varying, 'applied'::character varying, 'rejected'::character varying, 'superseded'::character varying])::text[])))
);
CREATE TABLE taskloom.permit_queue (
    id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    at_most integer NOT NULL,
    created_at double precision NOT NULL,
    granted_at double precision
);
CREATE TABLE taskloom.permits (
    name character varying NOT NULL COLLATE pg_catalog."C",
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL
);
CREATE TABLE taskloom.questions (
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    root_id character varying NOT NULL COLLATE pg_catalog."C",
    status character varying NOT NULL COLLATE pg_catalog."C",
    token character varying COLLATE pg_catalog."C",
    stamp json NOT NULL,
    question json NOT NULL,
    answer json,
    created_at double precision NOT NULL,
    expires_at double precision,
    CONSTRAINT questions_status CHECK (((status)::text = ANY ((ARRAY['pending'::character varying, 'approved'::character varying, 'denied'::character varying, 'expired'::character varying])::text[])))
);
CREATE TABLE taskloom.queued_model_calls (
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    step character varying NOT NULL COLLATE pg_catalog."C",
    state character varying NOT NULL COLLATE pg_catalog."C",
    pool character varying NOT NULL COLLATE pg_catalog."C",
    batch_id character varying COLLATE pg_catalog."C",
    size integer NOT NULL,
    send_by double precision NOT NULL,
    poll_s double precision NOT NULL,
    prices json,
    reserved json NOT NULL,
    created_at double precision NOT NULL,
    returned_at double precision,
    content bytea NOT NULL,
    reserved_usd double precision
);
CREATE TABLE taskloom.schedules (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    cron character varying NOT NULL COLLATE pg_catalog."C",
    timezone character varying NOT NULL COLLATE pg_catalog."C",
    overlap character varying NOT NULL COLLATE pg_catalog."C",
    job json NOT NULL,
    scopes json NOT NULL,
    secrets bytea,
    paused boolean NOT NULL,
    next_at double precision,
    last_task_id character varying COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    actor character varying COLLATE pg_catalog."C",
    CONSTRAINT schedules_overlap CHECK (((overlap)::text = ANY ((ARRAY['skip'::character varying, 'queue'::character varying, 'allow'::character varying, 'replace'::character varying])::text[]))),
    CONSTRAINT schedules_paused CHECK (((NOT paused) OR (next_at IS NULL)))
);
CREATE TABLE taskloom.signal_offers (
    signal_id character varying NOT NULL COLLATE pg_catalog."C",
    due_at double precision NOT NULL
);
CREATE TABLE taskloom.signal_waits (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    step character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL
);
CREATE TABLE taskloom.signals (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    digest character varying NOT NULL COLLATE pg_catalog."C",
    payload character varying NOT NULL COLLATE pg_catalog."C",
    taken_by character varying COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE taskloom.spend_caps (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    caps json,
    changed_at double precision NOT NULL
);
CREATE TABLE taskloom.spend_days (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    day integer NOT NULL,
    cost_usd double precision NOT NULL
);
CREATE TABLE taskloom.spend_shares (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    worker_id character varying NOT NULL COLLATE pg_catalog."C",
    usd double precision NOT NULL
);
CREATE TABLE taskloom.spend_waits (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    usd double precision NOT NULL,
    rank double precision NOT NULL
);
CREATE TABLE taskloom.summaries (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying NOT NULL COLLATE pg_catalog."C",
    summary json NOT NULL,
    through double precision NOT NULL
);
CREATE TABLE taskloom.task_files (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    artifact_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE taskloom.task_labels (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    label character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL
);
CREATE TABLE taskloom.taskloom_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE taskloom.tasks (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying COLLATE pg_catalog."C",
    parent_id character varying COLLATE pg_catalog."C",
    root_id character varying NOT NULL COLLATE pg_catalog."C",
    agent character varying NOT NULL COLLATE pg_catalog."C",
    tool character varying COLLATE pg_catalog."C",
    queue character varying NOT NULL COLLATE pg_catalog."C",
    lane character varying NOT NULL COLLATE pg_catalog."C",
    title text NOT NULL,
    is_turn boolean NOT NULL,
    state character varying NOT NULL COLLATE pg_catalog."C",
    unsettled boolean NOT NULL,
    control character varying COLLATE pg_catalog."C",
    precedence integer NOT NULL,
    rank double precision NOT NULL,
    admissions integer NOT NULL,
    attempt integer NOT NULL,
    losses integer NOT NULL,
    retries integer NOT NULL,
    worker_id character varying COLLATE pg_catalog."C",
    claim character varying COLLATE pg_catalog."C",
    last_seq integer NOT NULL,
    unread integer NOT NULL,
    revision integer NOT NULL,
    descendants integer NOT NULL,
    artifacts integer NOT NULL,
    holds integer NOT NULL,
    held_s double precision NOT NULL,
    finish_reason character varying COLLATE pg_catalog."C",
    spec json NOT NULL,
    budget json NOT NULL,
    usage json NOT NULL,
    tree_usage json NOT NULL,
    waits json,
    input json NOT NULL,
    llm_context json NOT NULL,
    progress json,
    pause json,
    result json,
    error json,
    secrets bytea,
    created_at double precision NOT NULL,
    ready_at double precision,
    admitted_at double precision,
    started_at double precision,
    held_at double precision,
    wake_at double precision,
    deadline_at double precision,
    ended_at double precision,
    reserved json,
    call_key character varying COLLATE pg_catalog."C",
    calls json,
    min_claim character varying COLLATE pg_catalog."C",
    CONSTRAINT tasks_ended_have_a_reason CHECK ((((state)::text = ANY ((ARRAY['complete'::character varying, 'failed'::character varying, 'cancelled'::character varying])::text[])) = (finish_reason IS NOT NULL))),
    CONSTRAINT tasks_secrets CHECK ((unsettled OR (secrets IS NULL))),
    CONSTRAINT tasks_state CHECK (((state)::text = ANY ((ARRAY['scheduled'::character varying, 'blocked'::character varying, 'ready'::character varying, 'admitted'::character varying, 'running'::character varying, 'waiting'::character varying, 'paused'::character varying, 'complete'::character varying, 'failed'::character varying, 'cancelled'::character varying])::text[]))),
    CONSTRAINT tasks_worker CHECK ((((state)::text = 'running'::text) = (worker_id IS NOT NULL)))
)
WITH (fillfactor='70');
CREATE TABLE taskloom.typed_secrets (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    key character varying NOT NULL COLLATE pg_catalog."C",
    step character varying NOT NULL COLLATE pg_catalog."C",
    secrets bytea NOT NULL
);
CREATE TABLE taskloom.usage_days (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying NOT NULL COLLATE pg_catalog."C",
    agent character varying NOT NULL COLLATE pg_catalog."C",
    model character varying NOT NULL COLLATE pg_catalog."C",
    labels character varying NOT NULL COLLATE pg_catalog."C",
    day integer NOT NULL,
    turns double precision NOT NULL,
    model_calls double precision NOT NULL,
    tool_calls double precision NOT NULL,
    input_tokens double precision NOT NULL,
    output_tokens double precision NOT NULL,
    cost_usd double precision NOT NULL,
    cache_hits double precision NOT NULL,
    cache_read_tokens double precision NOT NULL,
    cache_write_tokens double precision NOT NULL,
    unpriced_calls double precision NOT NULL,
    cache_saved_usd double precision NOT NULL,
    tier_saved_usd double precision NOT NULL
);
CREATE TABLE taskloom.usage_entries (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying NOT NULL COLLATE pg_catalog."C",
    agent character varying NOT NULL COLLATE pg_catalog."C",
    model character varying NOT NULL COLLATE pg_catalog."C",
    labels character varying NOT NULL COLLATE pg_catalog."C",
    day integer NOT NULL,
    turns double precision NOT NULL,
    model_calls double precision NOT NULL,
    tool_calls double precision NOT NULL,
    input_tokens double precision NOT NULL,
    output_tokens double precision NOT NULL,
    cost_usd double precision NOT NULL,
    cache_hits double precision NOT NULL,
    cache_read_tokens double precision NOT NULL,
    cache_write_tokens double precision NOT NULL,
    unpriced_calls double precision NOT NULL,
    cache_saved_usd double precision NOT NULL,
    tier_saved_usd double precision NOT NULL
);
CREATE TABLE taskloom.webhooks (
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    type character varying NOT NULL COLLATE pg_catalog."C",
    url character varying NOT NULL COLLATE pg_catalog."C",
    receiver character varying NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    callbacks bytea,
    status character varying NOT NULL COLLATE pg_catalog."C",
    claim character varying COLLATE pg_catalog."C",
    tries integer NOT NULL,
    last_error character varying COLLATE pg_catalog."C",
    next_at double precision,
    created_at double precision NOT NULL,
    CONSTRAINT webhooks_status CHECK (((status)::text = ANY ((ARRAY['pending'::character varying, 'delivered'::character varying, 'failed'::character varying])::text[])))
);
CREATE TABLE taskloom.workers (
    id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    queues json NOT NULL,
    slots integer NOT NULL,
    started_at double precision NOT NULL,
    alive_until double precision NOT NULL
);
INSERT INTO taskloom.api_keys VALUES ('2f6fe19ae440', 'acme', '1520468161bd3def39891deb614949e7c7d3647c3a13a4e6466b07ede884adb6', NULL, '["*"]', 1798862296.514318, NULL, '["admin"]');
INSERT INTO taskloom.artifact_parts VALUES ('6f575111-2d43-4b9d-8836-5bd9eb29ff2e', 0, '\x46494c45');
INSERT INTO taskloom.artifacts VALUES ('6e30454c-b549-4280-ac94-1360c77ec7e5', NULL, 'acme', NULL, NULL, 'file.txt', 'text/plain', 4, NULL, 1798862296.793253, '6f575111-2d43-4b9d-8836-5bd9eb29ff2e');
INSERT INTO taskloom.audit VALUES ('279bb353-d1f4-4a29-9cef-8a9e35735587', 'acme', 'command line', 'key.create', NULL, NULL, NULL, '{"key_id":"2f6fe19ae440","roles":["admin"],"scopes":["*"]}', 1798862296.525119);
INSERT INTO taskloom.audit VALUES ('35aca1fb-7661-4cdc-8ca4-a0980cc1ada2', 'acme', 'key:2f6fe19ae440', 'artifact.upload', NULL, NULL, NULL, '{"artifact_id":"6e30454c-b549-4280-ac94-1360c77ec7e5","size":4}', 1798862296.793928);
INSERT INTO taskloom.audit VALUES ('5d4169de-8162-43cf-85b7-de335d03304b', 'acme', 'key:2f6fe19ae440', 'task.submit', NULL, 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', NULL, '{"agent":"order"}', 1798862296.802095);
INSERT INTO taskloom.audit VALUES ('afe221ff-c783-4c83-930d-809aa4009d55', 'acme', 'key:2f6fe19ae440', 'signal.send', NULL, NULL, NULL, '{"signal_id":"c8db1a23-5dba-4671-ba9e-03808dc87f44"}', 1798862296.853012);
INSERT INTO taskloom.audit VALUES ('574392e9-1506-4a77-bf61-af1b5df1a032', 'acme', 'key:2f6fe19ae440', 'signal.send', NULL, NULL, NULL, '{"signal_id":"99a97d9a-d154-42a0-80ba-9c28c738b21a"}', 1798862296.869054);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862296.802094);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":45.2}', 1798862296.847279);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 3, 'acme', 'step.placed', 'step:0/place', '""', 0, '{"branch":"0","name":"price","number":0,"inputs":"da486953b8c4d885","objects":["f641a1fa21089f9c","a330395c"],"timed":false,"reads":[]}', 1798862296.8810275);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 4, 'acme', 'step.placed', 'step:1/place', '""', 0, '{"branch":"1","name":"price","number":0,"inputs":"b935add842efb8a4","objects":["753e81d3b0da653d","a330395c"],"timed":false,"reads":[]}', 1798862296.8810275);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 5, 'acme', 'step.finished', 'step:1', '""', 0, '{"name":"price","result":{"cents":2},"latency_ms":6.6}', 1798862296.8928087);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 6, 'acme', 'step.finished', 'step:0', '""', 0, '{"name":"price","result":{"cents":1},"latency_ms":6.9}', 1798862296.8928087);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 7, 'acme', 'step.placed', 'map:0/place', '""', 0, '{"branch":"2","name":"parts","number":0,"inputs":"58e12dc9fbdc99da","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798862296.8948193);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 8, 'acme', 'step.placed', 'child:0/place', '""', 0, '{"branch":"3","name":"child","number":0,"inputs":"ddc1d6ae5bc4fc0d","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798862296.8948193);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 9, 'acme', 'step.placed', 'question:0/place', '""', 0, '{"branch":"4","name":"large","number":0,"inputs":"e47cdb4a7f24a01a","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798862296.8948193);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 10, 'acme', 'step.placed', 'sleep:0/place', '""', 0, '{"branch":"5","name":"rest","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798862296.8948193);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 11, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"6","name":"paid","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798862296.8948193);
INSERT INTO taskloom.journal VALUES ('d41fd250-0294-4d0a-b71d-a52a54ce666c', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862296.901417);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 12, 'acme', 'child.started', 'child:0', '""', 0, '{"name":"child","child_id":"d41fd250-0294-4d0a-b71d-a52a54ce666c","agent":"part"}', 1798862296.901417);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 13, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":null,"approval_id":"690f79dc-ef19-47a6-ac2d-bfb8fa08fcfe"}', 1798862296.901418);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 14, 'acme', 'wait.timed', 'sleep:0/timeout', '""', 0, '{"until":1798948696.901418,"since":1798862296.901418}', 1798862296.901418);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 15, 'acme', 'map.started', 'map:0/started', '""', 0, '{"name":"parts","agent":"part","total":4,"concurrency":2,"items":"a231c89df113959b"}', 1798862296.961482);
INSERT INTO taskloom.journal VALUES ('8fb701a5-e89f-454e-a688-a3d6686ed8ca', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862296.961483);
INSERT INTO taskloom.journal VALUES ('161f99aa-9f35-4cf2-a63d-97d27ef217f5', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862296.961484);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 16, 'acme', 'step.placed', 'result:0/place', '""', 0, '{"branch":"3","name":"d41fd250-0294-4d0a-b71d-a52a54ce666c","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798862296.977404);
INSERT INTO taskloom.journal VALUES ('d41fd250-0294-4d0a-b71d-a52a54ce666c', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":76.0}', 1798862296.977404);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 17, 'acme', 'map.listed', 'map:0/listed', '""', 0, '{"digests":"8680020f3f13 864c357393b3 5757618e0cb7 aa13077642e7"}', 1798862296.978345);
INSERT INTO taskloom.journal VALUES ('d41fd250-0294-4d0a-b71d-a52a54ce666c', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 5","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798862296.989779);
INSERT INTO taskloom.journal VALUES ('8fb701a5-e89f-454e-a688-a3d6686ed8ca', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":30.1}', 1798862296.991576);
INSERT INTO taskloom.journal VALUES ('161f99aa-9f35-4cf2-a63d-97d27ef217f5', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":30.1}', 1798862296.991576);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 18, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862296.997797);
INSERT INTO taskloom.journal VALUES ('8fb701a5-e89f-454e-a688-a3d6686ed8ca', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 1","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798862297.017349);
INSERT INTO taskloom.journal VALUES ('161f99aa-9f35-4cf2-a63d-97d27ef217f5', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 2","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798862297.017349);
INSERT INTO taskloom.journal VALUES ('d41fd250-0294-4d0a-b71d-a52a54ce666c', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"signal","name":"part 5"}', 1798862297.01866);
INSERT INTO taskloom.journal VALUES ('8fb701a5-e89f-454e-a688-a3d6686ed8ca', 4, 'acme', 'signal.taken', 'signal:0', '""', 0, '{"name":"part 1","signal_id":"c8db1a23-5dba-4671-ba9e-03808dc87f44","payload":10}', 1798862297.020504);
INSERT INTO taskloom.journal VALUES ('8fb701a5-e89f-454e-a688-a3d6686ed8ca', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":66.1,"stats":{}}', 1798862297.027544);
INSERT INTO taskloom.journal VALUES ('7577fffd-eb43-49e7-b300-bee161ab2878', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862297.027545);
INSERT INTO taskloom.journal VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 19, 'acme', 'map.progressed', NULL, '""', 0, '{"name":"parts","total":4,"complete":1,"failed":0}', 1798862297.027545);
INSERT INTO taskloom.journal VALUES ('161f99aa-9f35-4cf2-a63d-97d27ef217f5', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"signal","name":"part 2"}', 1798862297.038075);
INSERT INTO taskloom.journal VALUES ('7577fffd-eb43-49e7-b300-bee161ab2878', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":17.8}', 1798862297.045361);
INSERT INTO taskloom.journal VALUES ('7577fffd-eb43-49e7-b300-bee161ab2878', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 3","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798862297.047783);
INSERT INTO taskloom.journal VALUES ('7577fffd-eb43-49e7-b300-bee161ab2878', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"signal","name":"part 3"}', 1798862297.050838);
INSERT INTO taskloom.map_items VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'map:0', 3, 'acme', 'd4b0fac0-ed93-44f1-ac2b-47b81a356878', '{"input":4}');
INSERT INTO taskloom.questions VALUES ('690f79dc-ef19-47a6-ac2d-bfb8fa08fcfe', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'pending', NULL, '{"key":"question:0/checks.7ccede10719d/confirmation","identity":"","reads":0}', '{"kind":"approval","reason":"confirmation","tool":null,"args":null,"detail":"Pay?","payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862296.901418, NULL);
INSERT INTO taskloom.signal_waits VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'signal:0', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'paid', 1798862296.901419);
INSERT INTO taskloom.signal_waits VALUES ('d41fd250-0294-4d0a-b71d-a52a54ce666c', 'signal:0', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part 5', 1798862296.997797);
INSERT INTO taskloom.signal_waits VALUES ('161f99aa-9f35-4cf2-a63d-97d27ef217f5', 'signal:0', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part 2', 1798862297.020505);
INSERT INTO taskloom.signal_waits VALUES ('7577fffd-eb43-49e7-b300-bee161ab2878', 'signal:0', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part 3', 1798862297.048899);
INSERT INTO taskloom.signals VALUES ('99a97d9a-d154-42a0-80ba-9c28c738b21a', 'acme', 'early', '', 'deaf63199ad60fbb0d3255fd4bbe7c80', '10', NULL, 1798862296.8649, 1801454296.8649);
INSERT INTO taskloom.signals VALUES ('c8db1a23-5dba-4671-ba9e-03808dc87f44', 'acme', 'part 1', '', 'f07db26c107ff35b5006453f809a1689', '10', '8fb701a5-e89f-454e-a688-a3d6686ed8ca', 1798862296.84544, 1801454296.84544);
INSERT INTO taskloom.task_files VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', '6e30454c-b549-4280-ac94-1360c77ec7e5', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb');
INSERT INTO taskloom.taskloom_version VALUES ('0006');
INSERT INTO taskloom.tasks VALUES ('d41fd250-0294-4d0a-b71d-a52a54ce666c', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', NULL, 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part', NULL, 'default', 'default acme part ', '5', false, 'waiting', true, NULL, 0, 1798862296.802094, 1, 1, 0, 0, NULL, '~0006 9a701235-fd5c-4125-ba15-54f8a67b6b25:1', 4, 0, 0, 0, 0, 0, 0, NULL, '{"ancestors":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"payers":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"cancelled_with":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"scopes":["*"],"submitters":["key:2f6fe19ae440"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"named":[{"reason":"signal","name":"part 5","since":1798862296.997797}]}', '{"input":5}', '{}', NULL, NULL, NULL, NULL, NULL, 1798862296.901417, 1798862296.901417, 1798862296.966838, 1798862296.977404, NULL, NULL, NULL, NULL, NULL, 'child:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('8fb701a5-e89f-454e-a688-a3d6686ed8ca', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', NULL, 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part', NULL, 'default', 'default acme part ', '1', false, 'complete', false, NULL, 0, 1798862296.802094, 1, 1, 0, 0, NULL, '~0006 9a701235-fd5c-4125-ba15-54f8a67b6b25:2', 5, 0, 0, 0, 0, 0, 0, 'answer_complete', '{"ancestors":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"payers":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"cancelled_with":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"scopes":["*"],"submitters":["key:2f6fe19ae440"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"input":1}', '{}', NULL, NULL, '{"answer":"10","output":10,"artifacts":[]}', NULL, NULL, 1798862296.961483, 1798862296.961483, 1798862296.982997, 1798862296.991576, NULL, NULL, NULL, 1798862297.027544, NULL, 'map:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('161f99aa-9f35-4cf2-a63d-97d27ef217f5', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', NULL, 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part', NULL, 'default', 'default acme part ', '2', false, 'waiting', true, NULL, 0, 1798862296.802094, 1, 1, 0, 0, NULL, '~0006 9a701235-fd5c-4125-ba15-54f8a67b6b25:3', 4, 0, 0, 0, 0, 0, 0, NULL, '{"ancestors":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"payers":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"cancelled_with":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"scopes":["*"],"submitters":["key:2f6fe19ae440"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"named":[{"reason":"signal","name":"part 2","since":1798862297.020505}]}', '{"input":2}', '{}', NULL, NULL, NULL, NULL, NULL, 1798862296.961484, 1798862296.961484, 1798862296.982997, 1798862296.991576, NULL, NULL, NULL, NULL, NULL, 'map:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', NULL, NULL, 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'order', NULL, 'default', 'default acme order ', 'order', true, 'paused', true, NULL, 0, 1798862296.802094, 1, 1, 0, 0, NULL, '~0006 9a701235-fd5c-4125-ba15-54f8a67b6b25:0', 19, 0, 0, 4, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:2f6fe19ae440"],"request_digest":"6d7452a256d9debabdd40c43fd90dc4d","is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"call_keys":["child:0","map:0"],"named":[{"reason":"signal","name":"paid","since":1798862296.901419},{"reason":"child","name":"child","since":1798862296.901417},{"reason":"sleep","name":"rest","since":1798862296.901418,"until":1798948696.901418},{"reason":"map","name":"parts","since":1798862296.961482}]}', '{"files":[{"id":"6e30454c-b549-4280-ac94-1360c77ec7e5","name":"file.txt","type":"text/plain","size":4}]}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"690f79dc-ef19-47a6-ac2d-bfb8fa08fcfe","reason":"confirmation","tool":null,"args":null},"resume_token":null,"answer_schema":null}', NULL, NULL, NULL, 1798862296.802094, 1798862296.802094, 1798862296.842922, 1798862296.847279, 1798862296.997797, 1798948696.901418, NULL, NULL, NULL, NULL, '{"started":4,"open":3,"planned":5,"maps":{"map:0":{"name":"parts","total":4,"concurrency":2,"since":1798862296.961482,"template":{"agent":"part","queue":"default","budget":"{\"max_iters\":8,\"hop_budget\":null,\"token_budget\":null,\"cost_usd\":null,\"deadline_s\":null}","spec":"{\"ancestors\":[\"a169b589-73a1-4ae2-bcf5-d54e7c91eaeb\"],\"payers\":[\"a169b589-73a1-4ae2-bcf5-d54e7c91eaeb\"],\"cancelled_with\":[\"a169b589-73a1-4ae2-bcf5-d54e7c91eaeb\"],\"scopes\":[\"*\"],\"submitters\":[\"key:2f6fe19ae440\"],\"is_workflow\":true}"},"next":3,"open":2,"complete":1,"reported":25}},"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('7577fffd-eb43-49e7-b300-bee161ab2878', 'acme', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', NULL, 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'a169b589-73a1-4ae2-bcf5-d54e7c91eaeb', 'part', NULL, 'default', 'default acme part ', '3', false, 'waiting', true, NULL, 0, 1798862296.802094, 1, 1, 0, 0, NULL, '~0006 9a701235-fd5c-4125-ba15-54f8a67b6b25:4', 4, 0, 0, 0, 0, 0, 0, NULL, '{"ancestors":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"payers":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"cancelled_with":["a169b589-73a1-4ae2-bcf5-d54e7c91eaeb"],"scopes":["*"],"submitters":["key:2f6fe19ae440"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"named":[{"reason":"signal","name":"part 3","since":1798862297.048899}]}', '{"input":3}', '{}', NULL, NULL, NULL, NULL, NULL, 1798862297.027545, 1798862297.027545, 1798862297.039705, 1798862297.045361, NULL, NULL, NULL, NULL, NULL, 'map:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.workers VALUES ('9a701235-fd5c-4125-ba15-54f8a67b6b25', 'loom', '["default"]', 200, 1798862296.424791, 1798862311.424791);
ALTER TABLE ONLY taskloom.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY taskloom.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.artifact_parts
    ADD CONSTRAINT artifact_parts_pkey PRIMARY KEY (location, number);
ALTER TABLE ONLY taskloom.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.bulk_actions
    ADD CONSTRAINT bulk_actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.bulk_batches
    ADD CONSTRAINT bulk_batches_pkey PRIMARY KEY (bulk_id, number);
ALTER TABLE ONLY taskloom.cache
    ADD CONSTRAINT cache_pkey PRIMARY KEY (tenant_id, key);
ALTER TABLE ONLY taskloom.ended_passes
    ADD CONSTRAINT ended_passes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY taskloom.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (task_id, seq);
ALTER TABLE ONLY taskloom.kept_secrets
    ADD CONSTRAINT kept_secrets_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY taskloom.loose_content
    ADD CONSTRAINT loose_content_pkey PRIMARY KEY (location);
ALTER TABLE ONLY taskloom.map_items
    ADD CONSTRAINT map_items_pkey PRIMARY KEY (task_id, call_key, "position");
ALTER TABLE ONLY taskloom.model_batches
    ADD CONSTRAINT model_batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.model_paces
    ADD CONSTRAINT model_paces_pkey PRIMARY KEY (model);
ALTER TABLE ONLY taskloom.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY taskloom.patches
    ADD CONSTRAINT patches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.permit_queue
    ADD CONSTRAINT permit_queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY taskloom.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.queued_model_calls
    ADD CONSTRAINT queued_model_calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.signal_offers
    ADD CONSTRAINT signal_offers_pkey PRIMARY KEY (signal_id);
ALTER TABLE ONLY taskloom.signal_waits
    ADD CONSTRAINT signal_waits_pkey PRIMARY KEY (task_id, step);
ALTER TABLE ONLY taskloom.signals
    ADD CONSTRAINT signals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.spend_caps
    ADD CONSTRAINT spend_caps_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY taskloom.spend_days
    ADD CONSTRAINT spend_days_pkey PRIMARY KEY (tenant_id, day);
ALTER TABLE ONLY taskloom.spend_shares
    ADD CONSTRAINT spend_shares_pkey PRIMARY KEY (tenant_id, worker_id);
ALTER TABLE ONLY taskloom.spend_waits
    ADD CONSTRAINT spend_waits_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY taskloom.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (tenant_id, session_id, user_id);
ALTER TABLE ONLY taskloom.task_files
    ADD CONSTRAINT task_files_pkey PRIMARY KEY (task_id, artifact_id);
ALTER TABLE ONLY taskloom.task_labels
    ADD CONSTRAINT task_labels_pkey PRIMARY KEY (task_id, label);
ALTER TABLE ONLY taskloom.taskloom_version
    ADD CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num);
ALTER TABLE taskloom.tasks
    ADD CONSTRAINT tasks_claims CHECK (((min_claim IS NULL) OR ((state)::text <> 'running'::text) OR ((claim)::text >= (min_claim)::text))) NOT VALID;
ALTER TABLE ONLY taskloom.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.typed_secrets
    ADD CONSTRAINT typed_secrets_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY taskloom.usage_days
    ADD CONSTRAINT usage_days_pkey PRIMARY KEY (tenant_id, day, id);
ALTER TABLE ONLY taskloom.usage_entries
    ADD CONSTRAINT usage_entries_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY taskloom.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX artifacts_by_session ON taskloom.artifacts USING btree (session_id, tenant_id, created_at);
CREATE INDEX artifacts_uploaded ON taskloom.artifacts USING btree (created_at) WHERE (task_id IS NULL);
CREATE INDEX audit_by_action ON taskloom.audit USING btree (action, tenant_id, created_at, id);
CREATE INDEX audit_by_actor ON taskloom.audit USING btree (actor, tenant_id, created_at, id);
CREATE INDEX audit_by_task ON taskloom.audit USING btree (task_id);
CREATE INDEX audit_newest ON taskloom.audit USING btree (tenant_id, created_at, id);
CREATE INDEX bulk_actions_due ON taskloom.bulk_actions USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX bulk_actions_newest ON taskloom.bulk_actions USING btree (tenant_id, created_at, id);
CREATE INDEX cache_expiring ON taskloom.cache USING btree (expires_at);
CREATE INDEX erasures_due ON taskloom.erasures USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX inbox_unread ON taskloom.inbox USING btree (task_id) WHERE (NOT delivered);
CREATE INDEX ix_artifacts_task_id ON taskloom.artifacts USING btree (task_id);
CREATE UNIQUE INDEX ix_patches_task_id ON taskloom.patches USING btree (task_id);
CREATE INDEX ix_questions_task_id ON taskloom.questions USING btree (task_id);
CREATE INDEX ix_webhooks_task_id ON taskloom.webhooks USING btree (task_id);
CREATE UNIQUE INDEX journal_steps_happen_once ON taskloom.journal USING btree (task_id, key) WHERE (key IS NOT NULL);
CREATE INDEX kept_secrets_expiring ON taskloom.kept_secrets USING btree (expires_at);
CREATE INDEX model_batches_due ON taskloom.model_batches USING btree (next_at);
CREATE INDEX notices_by_session ON taskloom.notices USING btree (session_id, tenant_id);
CREATE INDEX patches_by_session ON taskloom.patches USING btree (session_id, tenant_id, created_at, id);
CREATE INDEX patches_held ON taskloom.patches USING btree (tenant_id, created_at) WHERE ((status)::text = 'pending'::text);
CREATE INDEX patches_newest ON taskloom.patches USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX patches_one_per_key ON taskloom.patches USING btree (session_id, tenant_id, owner_id, merge_key) WHERE (((status)::text = 'applied'::text) AND ((merge_strategy)::text = 'replace'::text));
CREATE INDEX permit_queue_granted ON taskloom.permit_queue USING btree (name) WHERE (granted_at IS NOT NULL);
CREATE INDEX permit_queue_waiting ON taskloom.permit_queue USING btree (name, created_at) WHERE (granted_at IS NULL);
CREATE INDEX questions_by_root ON taskloom.questions USING btree (root_id);
CREATE INDEX questions_by_status ON taskloom.questions USING btree (tenant_id, status, created_at);
CREATE UNIQUE INDEX questions_by_token ON taskloom.questions USING btree (token) WHERE (token IS NOT NULL);
CREATE INDEX questions_expiring ON taskloom.questions USING btree (expires_at) WHERE ((status)::text = 'pending'::text);
CREATE INDEX questions_newest ON taskloom.questions USING btree (tenant_id, created_at, id);
CREATE INDEX queued_model_calls_by_state ON taskloom.queued_model_calls USING btree (state, pool, send_by);
CREATE INDEX queued_model_calls_of_batch ON taskloom.queued_model_calls USING btree (batch_id);
CREATE INDEX queued_model_calls_of_task ON taskloom.queued_model_calls USING btree (task_id);
CREATE INDEX queued_model_calls_reserved ON taskloom.queued_model_calls USING btree (tenant_id) WHERE ((state)::text <> 'returned'::text);
CREATE UNIQUE INDEX schedules_by_name ON taskloom.schedules USING btree (tenant_id, name);
CREATE INDEX schedules_due ON taskloom.schedules USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX signal_offers_due ON taskloom.signal_offers USING btree (due_at);
CREATE INDEX signal_waits_in_line ON taskloom.signal_waits USING btree (tenant_id, name, created_at);
CREATE INDEX signals_expiring ON taskloom.signals USING btree (expires_at);
CREATE INDEX signals_newest ON taskloom.signals USING btree (tenant_id, created_at, id);
CREATE INDEX signals_unclaimed ON taskloom.signals USING btree (tenant_id, name, task_id, created_at) WHERE (taken_by IS NULL);
CREATE INDEX spend_caps_changed ON taskloom.spend_caps USING btree (changed_at);
CREATE INDEX spend_waits_in_line ON taskloom.spend_waits USING btree (tenant_id, rank);
CREATE INDEX spend_waits_smallest ON taskloom.spend_waits USING btree (tenant_id, usd);
CREATE INDEX task_files_by_artifact ON taskloom.task_files USING btree (artifact_id, session_id);
CREATE INDEX task_files_by_session ON taskloom.task_files USING btree (session_id, tenant_id);
CREATE INDEX task_labels_newest ON taskloom.task_labels USING btree (label, tenant_id, created_at, task_id);
CREATE INDEX tasks_answered_turns ON taskloom.tasks USING btree (session_id, tenant_id, ended_at) WHERE (((state)::text = 'complete'::text) AND is_turn);
CREATE INDEX tasks_backlog ON taskloom.tasks USING btree (lane, precedence, rank, created_at) WHERE ((state)::text = 'ready'::text);
CREATE INDEX tasks_blocked ON taskloom.tasks USING btree (session_id, tenant_id, parent_id, precedence, created_at) WHERE ((state)::text = 'blocked'::text);
CREATE INDEX tasks_blocked_turns ON taskloom.tasks USING btree (session_id, tenant_id, created_at) WHERE (((state)::text = 'blocked'::text) AND is_turn);
CREATE INDEX tasks_by_agent ON taskloom.tasks USING btree (agent, tenant_id, created_at, id);
CREATE INDEX tasks_by_parent ON taskloom.tasks USING btree (parent_id, tenant_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tasks_by_root ON taskloom.tasks USING btree (root_id, tenant_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tasks_by_session ON taskloom.tasks USING btree (session_id, tenant_id, created_at, id);
CREATE INDEX tasks_by_state ON taskloom.tasks USING btree (state, tenant_id, created_at, id) WHERE ((state)::text <> 'complete'::text);
CREATE INDEX tasks_by_user ON taskloom.tasks USING btree (user_id, tenant_id, created_at, id) WHERE (user_id IS NOT NULL);
CREATE INDEX tasks_deadlines ON taskloom.tasks USING btree (deadline_at) WHERE (deadline_at IS NOT NULL);
CREATE INDEX tasks_ended_roots ON taskloom.tasks USING btree (ended_at) WHERE ((ended_at IS NOT NULL) AND (parent_id IS NULL));
CREATE INDEX tasks_newest ON taskloom.tasks USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX tasks_one_turn_at_a_time ON taskloom.tasks USING btree (tenant_id, session_id) WHERE (is_turn AND ((state)::text = ANY ((ARRAY['ready'::character varying, 'admitted'::character varying, 'running'::character varying, 'waiting'::character varying, 'paused'::character varying])::text[])));
CREATE INDEX tasks_to_wake ON taskloom.tasks USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX tasks_turns ON taskloom.tasks USING btree (session_id, tenant_id, started_at) WHERE is_turn;
CREATE INDEX tasks_under_way ON taskloom.tasks USING btree (session_id, tenant_id) WHERE (unsettled AND ((state)::text <> 'blocked'::text));
CREATE INDEX tasks_unsettled ON taskloom.tasks USING btree (session_id, tenant_id) WHERE unsettled;
CREATE INDEX usage_days_by_user ON taskloom.usage_days USING btree (tenant_id, user_id, day);
CREATE INDEX webhooks_due ON taskloom.webhooks USING btree (receiver, next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX webhooks_newest ON taskloom.webhooks USING btree (tenant_id, created_at, id);
CREATE INDEX webhooks_pending ON taskloom.webhooks USING btree (session_id, tenant_id) WHERE ((status)::text = 'pending'::text);
ALTER TABLE ONLY taskloom.artifacts
    ADD CONSTRAINT artifacts_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.bulk_batches
    ADD CONSTRAINT bulk_batches_bulk_id_fkey FOREIGN KEY (bulk_id) REFERENCES taskloom.bulk_actions(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.inbox
    ADD CONSTRAINT inbox_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.kept_secrets
    ADD CONSTRAINT kept_secrets_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.map_items
    ADD CONSTRAINT map_items_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.notices
    ADD CONSTRAINT notices_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.patches
    ADD CONSTRAINT patches_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.questions
    ADD CONSTRAINT questions_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.signal_offers
    ADD CONSTRAINT signal_offers_signal_id_fkey FOREIGN KEY (signal_id) REFERENCES taskloom.signals(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.signal_waits
    ADD CONSTRAINT signal_waits_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.spend_waits
    ADD CONSTRAINT spend_waits_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.task_files
    ADD CONSTRAINT task_files_artifact_id_fkey FOREIGN KEY (artifact_id) REFERENCES taskloom.artifacts(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.task_files
    ADD CONSTRAINT task_files_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.task_labels
    ADD CONSTRAINT task_labels_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.typed_secrets
    ADD CONSTRAINT typed_secrets_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
