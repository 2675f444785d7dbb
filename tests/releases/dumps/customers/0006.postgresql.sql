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
INSERT INTO taskloom.api_keys VALUES ('50fb13002dce', 'acme', '0cab8e71bd6e1412b155759c405247fe73c1823e61ba2c4248b43bfe0db1939c', NULL, '["*"]', 1798862313.422211, NULL, '["admin"]');
INSERT INTO taskloom.api_keys VALUES ('61b1440d74d0', 'acme', 'limited:ed91796975990bb5301a08dde482e92c37f202d7a2c1569067879c5a20ac6502', 'manager', '["*"]', 1798862313.878506, NULL, '["approver"]');
INSERT INTO taskloom.audit VALUES ('3e2fff3d-92b4-485b-9522-d4e0d8cbf372', 'acme', 'command line', 'key.create', NULL, NULL, NULL, '{"key_id":"50fb13002dce","roles":["admin"],"scopes":["*"]}', 1798862313.42963);
INSERT INTO taskloom.audit VALUES ('6f02f6f5-5d89-4c64-8642-41a2b9afa06c', 'acme', 'key:50fb13002dce', 'task.submit', NULL, '5c55d2a7-d490-4de7-b9ba-75014d65b4ed', NULL, '{"agent":"lead"}', 1798862313.697299);
INSERT INTO taskloom.audit VALUES ('c1ceb826-ca94-40ca-9a38-70caf5ce02d4', 'acme', 'key:50fb13002dce', 'task.submit', NULL, 'a86b0deb-bfcf-45b8-adb5-973b86c59572', NULL, '{"agent":"lead"}', 1798862313.7997048);
INSERT INTO taskloom.audit VALUES ('1e1ab151-8543-4485-b9e7-ef74d125358d', 'acme', 'key:50fb13002dce', 'task.submit', NULL, 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', NULL, '{"agent":"lead"}', 1798862313.825783);
INSERT INTO taskloom.audit VALUES ('947b24cb-d7bd-437c-9917-67e356558af6', 'acme', 'key:50fb13002dce', 'task.pause', NULL, 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'af04049bb5af808a3f468df2e098a9c8', '{}', 1798862313.871477);
INSERT INTO taskloom.audit VALUES ('aabd258f-8b48-438d-a074-ee50901d88c3', 'acme', 'command line', 'key.create', NULL, NULL, NULL, '{"key_id":"61b1440d74d0","name":"manager","roles":["approver"],"scopes":["*"]}', 1798862313.878959);
INSERT INTO taskloom.audit VALUES ('53b6864d-75fb-4cce-aa5e-d21296e0bc23', 'acme', 'manager', 'approval.approve', NULL, 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'aa41157e16f545baf3d178694593dee9', '{"approval_id":"e226ad39-6b84-4b9c-85cb-fbff06126ed6","tool":"measure","edited":true}', 1798862314.141883);
INSERT INTO taskloom.audit VALUES ('0ff0bd89-a190-4fd0-a58a-a609c7ee14df', 'acme', 'key:50fb13002dce', 'caps.set', NULL, NULL, '9328ceb9ba07777c02b3c1dd6c1c3183', '{"caps":{"daily_usd":0.772,"monthly_usd":null}}', 1798862314.16263);
INSERT INTO taskloom.audit VALUES ('37197792-367e-4d17-bbaf-ca3c1f9a01ca', 'acme', 'key:50fb13002dce', 'task.submit', NULL, '4a143f7f-d97c-4960-8cc5-825dfc02af3b', NULL, '{"agent":"lead"}', 1798862315.1733499);
INSERT INTO taskloom.audit VALUES ('a0c58722-0f3b-496b-aa92-d897c1f1a309', 'acme', 'key:50fb13002dce', 'caps.set', NULL, NULL, '72a46af6028ee0a43ff8f17bc259971c', '{"caps":{"daily_usd":null,"monthly_usd":0.1}}', 1798862315.219644);
INSERT INTO taskloom.audit VALUES ('3fb1dea6-37c9-4ed2-b9dc-fd96ea2e8884', 'acme', 'key:50fb13002dce', 'bulk.resume', NULL, NULL, 'cf62472297fc02f063f80580e76590d9', '{"bulk_id":"3fb1dea6-37c9-4ed2-b9dc-fd96ea2e8884","matched":1,"filter":{"label":"given"}}', 1798862316.242348);
INSERT INTO taskloom.audit VALUES ('676fb50b-5b67-4afb-b645-2a30c0d74e92', 'acme', 'key:50fb13002dce', 'user.erase', NULL, NULL, '2ffd2e4ffc495cedb80ca8ada2123c0b', '{"erasure_id":"676fb50b-5b67-4afb-b645-2a30c0d74e92"}', 1798862316.253739);
INSERT INTO taskloom.bulk_actions VALUES ('3fb1dea6-37c9-4ed2-b9dc-fd96ea2e8884', 'acme', 'resume', '{"tenant_id":"acme","scopes":["*"],"roles":["admin"],"actor":"key:50fb13002dce","via":null,"key_id":"50fb13002dce","idempotency_key":null}', '{}', 1, 0, 0, 1798862326.262138, 1798862316.244834);
INSERT INTO taskloom.bulk_batches VALUES ('3fb1dea6-37c9-4ed2-b9dc-fd96ea2e8884', 0, '["ee4ad35c-3688-4dca-bcf6-1ce0b89443ee"]');
INSERT INTO taskloom.erasures VALUES ('676fb50b-5b67-4afb-b645-2a30c0d74e92', 'acme', 'user_id', 'gone', 0, NULL, 1798862331.254282, 1798862316.254282, 1798862316.254282);
INSERT INTO taskloom.journal VALUES ('5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862313.697298);
INSERT INTO taskloom.journal VALUES ('5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":52.0}', 1798862313.749316);
INSERT INTO taskloom.journal VALUES ('5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":86,"output_tokens":2,"cost_usd":0.088},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":9.4,"prompt":[{"role":"user","content":"billed"}],"sent":{"messages":[0],"tools":["measure"]}}', 1798862313.7801144);
INSERT INTO taskloom.journal VALUES ('5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":93.0,"stats":{"messages":3}}', 1798862313.790276);
INSERT INTO taskloom.journal VALUES ('a86b0deb-bfcf-45b8-adb5-973b86c59572', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862313.7997038);
INSERT INTO taskloom.journal VALUES ('a86b0deb-bfcf-45b8-adb5-973b86c59572', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":10.4}', 1798862313.810085);
INSERT INTO taskloom.journal VALUES ('a86b0deb-bfcf-45b8-adb5-973b86c59572', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":87,"output_tokens":2,"cost_usd":0.089},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.6,"prompt":[{"role":"user","content":"to erase"}],"sent":{"messages":[0],"tools":["measure"]}}', 1798862313.8172042);
INSERT INTO taskloom.journal VALUES ('a86b0deb-bfcf-45b8-adb5-973b86c59572', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":19.4,"stats":{"messages":3}}', 1798862313.819072);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862313.825782);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":7.9}', 1798862313.833671);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":86,"output_tokens":9,"cost_usd":0.095},"text":"","tool_calls":[{"id":"call_s0_0","name":"measure","arguments":"{\"text\": \"\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.4,"prompt":[{"role":"user","content":"typed"}],"sent":{"messages":[0],"tools":["measure"]}}', 1798862313.8405182);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 4, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"measure","approval_id":"e226ad39-6b84-4b9c-85cb-fbff06126ed6"}', 1798862313.843603);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 5, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862313.853424);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 6, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798862313.871476);
INSERT INTO taskloom.journal VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 7, 'acme', 'approval.decided', 'tool:0/confirmation', '"measure 00ef50515260"', 1, '{"approve":true,"feedback":null,"args":{"text":"[REDACTED]"},"expired":false,"approval_id":"e226ad39-6b84-4b9c-85cb-fbff06126ed6","status":"approved","decided_by":"manager","is_redacted":true}', 1798862314.141882);
INSERT INTO taskloom.journal VALUES ('4a143f7f-d97c-4960-8cc5-825dfc02af3b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862315.173349);
INSERT INTO taskloom.journal VALUES ('4a143f7f-d97c-4960-8cc5-825dfc02af3b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":6.2}', 1798862315.179566);
INSERT INTO taskloom.journal VALUES ('4a143f7f-d97c-4960-8cc5-825dfc02af3b', 3, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"spend_limit"}', 1798862315.201534);
INSERT INTO taskloom.questions VALUES ('e226ad39-6b84-4b9c-85cb-fbff06126ed6', 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'acme', 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'approved', NULL, '{"key":"tool:0/confirmation","identity":"measure 00ef50515260","reads":1}', '{"kind":"approval","reason":"confirmation","tool":"measure","args":{"text":""},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":["manager"],"answer_schema":null}', '{"approve":true,"feedback":null,"args":{"text":"[REDACTED]"},"expired":false,"decided_by":"manager"}', 1798862313.843603, NULL);
INSERT INTO taskloom.spend_caps VALUES ('acme', '{"daily_usd":null,"monthly_usd":0.1}', 1798862315.219834);
INSERT INTO taskloom.spend_shares VALUES ('acme', '3bffa0ab-0682-4ca3-983c-0c62aaf798c4', 0.5);
INSERT INTO taskloom.spend_waits VALUES ('4a143f7f-d97c-4960-8cc5-825dfc02af3b', 'acme', '4a143f7f-d97c-4960-8cc5-825dfc02af3b', 2.1075, 1798862315.173349);
INSERT INTO taskloom.task_labels VALUES ('5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 'plan:pro', 'acme', 1798862313.697298);
INSERT INTO taskloom.task_labels VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'held:yes', 'acme', 1798862313.825782);
INSERT INTO taskloom.taskloom_version VALUES ('0006');
INSERT INTO taskloom.tasks VALUES ('5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 'acme', '5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 'u', NULL, '5c55d2a7-d490-4de7-b9ba-75014d65b4ed', 'lead', NULL, 'default', 'default acme lead ', 'billed', true, 'complete', false, NULL, 0, 1798862313.697298, 1, 1, 0, 0, NULL, '~0006 3bffa0ab-0682-4ca3-983c-0c62aaf798c4:0', 4, 0, 0, 0, 0, 0, 0, 'answer_complete', '{"scopes":["*"],"submitters":["key:50fb13002dce"],"labels":{"plan":"pro"},"planner":"reactive","request_digest":"01fdf55355d6e6494534e95482232ab6"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":2,"cost_usd":0.088,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":2,"cost_usd":0.088,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"billed"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798862313.697298, 1798862313.697298, 1798862313.742706, 1798862313.749316, NULL, NULL, NULL, 1798862313.790276, NULL, NULL, NULL, '~0005');
INSERT INTO taskloom.tasks VALUES ('a86b0deb-bfcf-45b8-adb5-973b86c59572', 'acme', 'a86b0deb-bfcf-45b8-adb5-973b86c59572', 'gone', NULL, 'a86b0deb-bfcf-45b8-adb5-973b86c59572', 'lead', NULL, 'default', 'default acme lead ', 'to erase', true, 'complete', false, NULL, 0, 1798862313.7997038, 1, 1, 0, 0, NULL, '~0006 3bffa0ab-0682-4ca3-983c-0c62aaf798c4:1', 4, 0, 0, 0, 0, 0, 0, 'answer_complete', '{"scopes":["*"],"submitters":["key:50fb13002dce"],"planner":"reactive","request_digest":"0cbbef436f3973b598044b52f1b68620"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":87,"output_tokens":2,"cost_usd":0.089,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":87,"output_tokens":2,"cost_usd":0.089,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"to erase"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798862313.7997038, 1798862313.7997038, 1798862313.809615, 1798862313.810085, NULL, NULL, NULL, 1798862313.819072, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'acme', 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', NULL, NULL, 'ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'lead', NULL, 'default', 'default acme lead ', 'typed', true, 'paused', true, 'pause', 0, 1798862313.825782, 1, 1, 0, 0, NULL, '~0006 3bffa0ab-0682-4ca3-983c-0c62aaf798c4:2', 7, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:50fb13002dce"],"labels":{"held":"yes"},"planner":"reactive","request_digest":"62a373ea2c84cc852a13ee44667b53e5"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":9,"cost_usd":0.095,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":9,"cost_usd":0.095,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"typed"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"e226ad39-6b84-4b9c-85cb-fbff06126ed6","reason":"confirmation","tool":"measure","args":{"text":""}},"resume_token":null,"answer_schema":null}', NULL, NULL, NULL, 1798862313.825782, 1798862313.825782, 1798862313.828625, 1798862313.833671, 1798862313.853424, NULL, NULL, NULL, NULL, NULL, NULL, '~0005');
INSERT INTO taskloom.tasks VALUES ('4a143f7f-d97c-4960-8cc5-825dfc02af3b', 'acme', '4a143f7f-d97c-4960-8cc5-825dfc02af3b', NULL, NULL, '4a143f7f-d97c-4960-8cc5-825dfc02af3b', 'lead', NULL, 'default', 'default acme lead ', 'capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped', true, 'waiting', true, NULL, 0, 1798862315.173349, 1, 1, 0, 0, NULL, '~0006 3bffa0ab-0682-4ca3-983c-0c62aaf798c4:3', 3, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:50fb13002dce"],"planner":"reactive","request_digest":"febcd3253c2ac3fd1e4f7bd8c249a982"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"cap":true}', '{"query":"capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped "}', '{}', NULL, NULL, NULL, NULL, NULL, 1798862315.173349, 1798862315.173349, 1798862315.177489, 1798862315.179566, NULL, 1798948715.201534, NULL, NULL, NULL, NULL, NULL, '~0005');
INSERT INTO taskloom.typed_secrets VALUES ('ee4ad35c-3688-4dca-bcf6-1ce0b89443ee', 'tool:0/confirmation', 'tool:0', '\x67414141414142724f48587137507869674d714168596f796752647a737733773971464f4c4953724c694d623141454b4932716741424e4b4b6e3974737170494358553669515647495576734730666e645830524f7176556c4b746d58787551535a4a5a6d4e66384b4d4842416a675f32657a6b5633732d533562527330584d4e6454704f59785954522d347231575f416f4a487461396153533366415376576677576878524b2d58625a587a574a365836616a7173733d');
INSERT INTO taskloom.usage_entries VALUES ('68a162d6-b7fe-4d4b-aa29-f0bacb7cb557', 'acme', 'u', 'lead', 'any', '{"plan":"pro"}', 20820, 1, 1, 0, 86, 2, 0.088, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('3a6220a7-d382-4d1f-9265-922aa85a9358', 'acme', 'gone', 'lead', 'any', '{}', 20820, 1, 1, 0, 87, 2, 0.089, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('1617d9b6-9ea9-4996-b897-3192d88ac2c5', 'acme', '', 'lead', 'any', '{"held":"yes"}', 20820, 1, 1, 0, 86, 9, 0.095, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.workers VALUES ('3bffa0ab-0682-4ca3-983c-0c62aaf798c4', 'loom', '["default"]', 200, 1798862313.336844, 1798862328.336844);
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
