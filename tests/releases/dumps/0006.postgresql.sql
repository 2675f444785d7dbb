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
INSERT INTO taskloom.api_keys VALUES ('6916be83cbda', 'acme', 'b705bc1983e2523598a442241a38f663af6043f58bd32ed3b551f333b043b487', NULL, '["*"]', 1798862292.938293, NULL, '["admin"]');
INSERT INTO taskloom.artifacts VALUES ('9e56d131-f2e0-4f12-8111-ce8c5120cff6', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.3963962, NULL);
INSERT INTO taskloom.artifacts VALUES ('b327ea9e-1663-4afe-ab8d-a91b8727e6f1', 'cdf8eaff-108b-41f0-91ce-36f61e2751b6', 'acme', 'cdf8eaff-108b-41f0-91ce-36f61e2751b6', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.4391637, NULL);
INSERT INTO taskloom.artifacts VALUES ('0da66b3a-83fc-416e-984e-6146ed0a7f6b', '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 'acme', '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.4598293, NULL);
INSERT INTO taskloom.artifacts VALUES ('18e1bbf7-85f0-42e1-9111-497d25dcae09', 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 'acme', 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.4981995, NULL);
INSERT INTO taskloom.artifacts VALUES ('3f8ca738-6a48-4e70-9ce7-7ee1edc82c75', '5ed6b44c-8111-487a-ae48-69c8305047d1', 'acme', '5ed6b44c-8111-487a-ae48-69c8305047d1', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.5180411, NULL);
INSERT INTO taskloom.artifacts VALUES ('b47f8746-1b92-4c30-ab5a-4eab650d0b0c', '383c347e-db4b-4e35-9328-000e399f02e1', 'acme', 'd5807287-d74f-49fe-9ef3-71e089cb82b1', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.5625327, NULL);
INSERT INTO taskloom.artifacts VALUES ('24bc10a7-9919-4a54-b227-acd7b8ee5145', 'd18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798862293.696719, NULL);
INSERT INTO taskloom.audit VALUES ('7b351ba6-80f4-488d-ae94-7b02af5adae1', 'acme', 'command line', 'key.create', NULL, NULL, NULL, '{"key_id":"6916be83cbda","roles":["admin"],"scopes":["*"]}', 1798862292.942822);
INSERT INTO taskloom.audit VALUES ('5a1d60de-e3ba-48b3-a9c0-abb7a3d43865', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', NULL, '{"agent":"lead"}', 1798862293.344627);
INSERT INTO taskloom.audit VALUES ('44f78873-9732-4dd6-b651-7512fe88f44f', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'cdf8eaff-108b-41f0-91ce-36f61e2751b6', NULL, '{"agent":"lead"}', 1798862293.418284);
INSERT INTO taskloom.audit VALUES ('ff36ab99-8e2b-475a-b5a7-0fb2b66b221a', 'acme', 'key:6916be83cbda', 'task.submit', NULL, '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', NULL, '{"agent":"lead"}', 1798862293.4515128);
INSERT INTO taskloom.audit VALUES ('6ff1d2ec-7616-4bf7-8f92-13d6a43f0189', 'acme', 'key:6916be83cbda', 'task.cancel', NULL, '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', '2794a244f8c58b90bf3633ef4c4eb2c1', '{}', 1798862293.4790978);
INSERT INTO taskloom.audit VALUES ('ffbb229f-334b-44bc-852e-a6127dccbfd4', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', NULL, '{"agent":"lead"}', 1798862293.489651);
INSERT INTO taskloom.audit VALUES ('f4c699f5-58a7-4596-8af2-40f60bc64585', 'acme', 'key:6916be83cbda', 'task.submit', NULL, '5ed6b44c-8111-487a-ae48-69c8305047d1', NULL, '{"agent":"lead"}', 1798862293.510128);
INSERT INTO taskloom.audit VALUES ('1ff98876-f786-4eb0-980a-63bb6316acb3', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'd5807287-d74f-49fe-9ef3-71e089cb82b1', NULL, '{"agent":"lead"}', 1798862293.531072);
INSERT INTO taskloom.audit VALUES ('fc7b0b98-a31f-4f12-817f-761c7e1c34e9', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', NULL, '{"agent":"lead"}', 1798862293.580113);
INSERT INTO taskloom.audit VALUES ('d106f15c-9c3f-4527-92af-4e1437e403bd', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'dbd1dac1-7162-4b9b-8e4f-f72fa107a566', NULL, '{"agent":"lead"}', 1798862293.624637);
INSERT INTO taskloom.audit VALUES ('d024702f-6f75-4671-a4fc-50eb755f2753', 'acme', 'key:6916be83cbda', 'task.submit', NULL, '97e6694c-cebf-4010-97e0-a05539eb5621', NULL, '{"agent":"lead"}', 1798862293.646942);
INSERT INTO taskloom.audit VALUES ('e410efb0-4cae-4043-b98b-2072afa9a5b1', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'd18f7e2e-3e25-4ba4-8810-2afcf34d67ba', NULL, '{"agent":"single"}', 1798862293.651279);
INSERT INTO taskloom.audit VALUES ('b17973c9-e01e-4e84-b587-3f507954d5aa', 'acme', 'key:6916be83cbda', 'task.steer', NULL, 'd18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 'ce01d94cd580c103a96a48ad59418bcf', '{"kind":"user_message"}', 1798862293.6662529);
INSERT INTO taskloom.audit VALUES ('7181314b-9aef-42b5-ba8d-47a7758c0d9b', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'cc5957cd-efd8-4655-ae2e-1ea1a2c5e3ea', NULL, '{"agent":"lead"}', 1798862293.693956);
INSERT INTO taskloom.audit VALUES ('bd9c1f36-bd58-4e18-8500-b8ba3580810c', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'e200edef-c33d-4b87-86f6-352e78be332a', NULL, '{"agent":"single"}', 1798862293.713085);
INSERT INTO taskloom.audit VALUES ('9cd37afb-0bdb-40bb-9020-9af1260efc61', 'acme', 'key:6916be83cbda', 'task.submit', NULL, '312f256d-22e7-47c5-9d44-feeeab6256ae', NULL, '{"agent":"single"}', 1798862293.719709);
INSERT INTO taskloom.audit VALUES ('3f082095-54d8-437e-9a26-9064da2f95d3', 'acme', 'key:6916be83cbda', 'task.pause', NULL, '312f256d-22e7-47c5-9d44-feeeab6256ae', 'f533d59e16d3e86a406459fb5602a455', '{}', 1798862293.723748);
INSERT INTO taskloom.audit VALUES ('5af59ecc-e23a-4f5f-ae08-268edf1ddd2d', 'acme', 'key:6916be83cbda', 'schedule.create', NULL, NULL, '06b2e88c0b53c7d0792e8833086ed021', '{"name":"nightly"}', 1798862293.727256);
INSERT INTO taskloom.audit VALUES ('f4ea741d-8004-4b89-b84d-f5a812f38020', 'acme', 'key:6916be83cbda', 'task.submit', NULL, '6444cee2-b3c0-4176-b30a-2435fd5bd9be', NULL, '{"agent":"lead"}', 1798862293.7314458);
INSERT INTO taskloom.audit VALUES ('463a4ddd-f46b-4584-8c05-35601faf469b', 'acme', 'key:6916be83cbda', 'task.submit', NULL, 'b88704fb-2049-4c06-ae88-cfef43cef5c8', NULL, '{"agent":"lead"}', 1798862293.738101);
INSERT INTO taskloom.inbox VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 'steering:9017ca726fa24c6b828f8cc18e93e49e', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798862293.666252);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.344626);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":24.3}', 1798862293.368924);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.9,"prompt":[{"role":"user","content":"complete"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.390066);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":6.1,"retries":0,"cached":false,"artifacts":[{"id":"9e56d131-f2e0-4f12-8111-ce8c5120cff6","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.4021347);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798862293.4047608);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":62.9,"stats":{"messages":5}}', 1798862293.407562);
INSERT INTO taskloom.journal VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.418283);
INSERT INTO taskloom.journal VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":13.2}', 1798862293.431441);
INSERT INTO taskloom.journal VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.9,"prompt":[{"role":"user","content":"failed"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.4378374);
INSERT INTO taskloom.journal VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":0.9,"retries":0,"cached":false,"artifacts":[{"id":"b327ea9e-1663-4afe-ab8d-a91b8727e6f1","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.4399073);
INSERT INTO taskloom.journal VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","error":{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."},"finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":23.5,"stats":null}', 1798862293.441772);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.4515119);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":3.8}', 1798862293.455356);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.8,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.4576254);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":0.9,"retries":0,"cached":false,"artifacts":[{"id":"0da66b3a-83fc-416e-984e-6146ed0a7f6b","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.460994);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.8,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798862293.4629657);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"a140e61e-9adf-46c7-8bcb-77cc2d9c6fa2"}', 1798862293.465891);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862293.472322);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798862293.479097);
INSERT INTO taskloom.journal VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":27.6,"stats":null}', 1798862293.479097);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.48965);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":3.8}', 1798862293.493416);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.4967532);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.7,"retries":0,"cached":false,"artifacts":[{"id":"18e1bbf7-85f0-42e1-9111-497d25dcae09","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.4989712);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.1,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798862293.50217);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"854379e9-fc2a-4355-a673-5d278a33fb43"}', 1798862293.504298);
INSERT INTO taskloom.journal VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862293.505858);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":3.6}', 1798862293.513759);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.8,"prompt":[{"role":"user","content":"asking"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.5160031);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":0.9,"retries":0,"cached":false,"artifacts":[{"id":"3f8ca738-6a48-4e70-9ce7-7ee1edc82c75","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.5191793);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1060,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.8,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798862293.5211372);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798862293.5241508);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798862293.525764);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":3.6}', 1798862293.534662);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.9,"prompt":[{"role":"user","content":"parent"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.5373855);
INSERT INTO taskloom.journal VALUES ('383c347e-db4b-4e35-9328-000e399f02e1', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.5400898);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"383c347e-db4b-4e35-9328-000e399f02e1","agent":"lead","tool":null}', 1798862293.5400898);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"383c347e-db4b-4e35-9328-000e399f02e1","status":"pending"}}', 1798862293.5400898);
INSERT INTO taskloom.journal VALUES ('383c347e-db4b-4e35-9328-000e399f02e1', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":15.2}', 1798862293.555259);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1079,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.2,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798862293.5568788);
INSERT INTO taskloom.journal VALUES ('383c347e-db4b-4e35-9328-000e399f02e1', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.3,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.5593286);
INSERT INTO taskloom.journal VALUES ('383c347e-db4b-4e35-9328-000e399f02e1', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.4,"retries":0,"cached":false,"artifacts":[{"id":"b47f8746-1b92-4c30-ab5a-4eab650d0b0c","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.5632253);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798862293.567102);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":3.8}', 1798862293.583886);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.3,"prompt":[{"role":"user","content":"gated"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.5873518);
INSERT INTO taskloom.journal VALUES ('fae010fa-c583-41e1-a5be-d72c82f009f4', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.589908);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"fae010fa-c583-41e1-a5be-d72c82f009f4","agent":"lead","tool":null}', 1798862293.589908);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"fae010fa-c583-41e1-a5be-d72c82f009f4","status":"pending"}}', 1798862293.589908);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1088,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":0.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798862293.595385);
INSERT INTO taskloom.journal VALUES ('fae010fa-c583-41e1-a5be-d72c82f009f4', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":5.5}', 1798862293.595385);
INSERT INTO taskloom.journal VALUES ('fae010fa-c583-41e1-a5be-d72c82f009f4', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.4,"prompt":[{"role":"user","content":"quick"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.605938);
INSERT INTO taskloom.journal VALUES ('fae010fa-c583-41e1-a5be-d72c82f009f4', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":17.7,"stats":{"messages":3}}', 1798862293.60762);
INSERT INTO taskloom.journal VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.510127);
INSERT INTO taskloom.journal VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.531071);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.580112);
INSERT INTO taskloom.journal VALUES ('dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.624636);
INSERT INTO taskloom.journal VALUES ('97e6694c-cebf-4010-97e0-a05539eb5621', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.646941);
INSERT INTO taskloom.journal VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.651278);
INSERT INTO taskloom.journal VALUES ('312f256d-22e7-47c5-9d44-feeeab6256ae', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.719708);
INSERT INTO taskloom.journal VALUES ('312f256d-22e7-47c5-9d44-feeeab6256ae', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798862293.723747);
INSERT INTO taskloom.journal VALUES ('312f256d-22e7-47c5-9d44-feeeab6256ae', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798862293.723747);
INSERT INTO taskloom.journal VALUES ('6444cee2-b3c0-4176-b30a-2435fd5bd9be', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.7314448);
INSERT INTO taskloom.journal VALUES ('b88704fb-2049-4c06-ae88-cfef43cef5c8', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.7381);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 7, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"259ac2e9-f1c8-4174-beeb-3b4f6e894983","child_id":"fae010fa-c583-41e1-a5be-d72c82f009f4"}', 1798862293.607621);
INSERT INTO taskloom.journal VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 8, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798862293.615841);
INSERT INTO taskloom.journal VALUES ('dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":4.2}', 1798862293.628839);
INSERT INTO taskloom.journal VALUES ('dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 3, 'acme', 'model.queued', 'model:0/try.0.0/queued.0', '""', 1, '{"call_id":"971f0384-48d7-49cd-ade6-1bc49f664678","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}', 1798862293.631075);
INSERT INTO taskloom.journal VALUES ('dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"provider"}', 1798862293.639828);
INSERT INTO taskloom.journal VALUES ('97e6694c-cebf-4010-97e0-a05539eb5621', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":4.1}', 1798862293.651082);
INSERT INTO taskloom.journal VALUES ('97e6694c-cebf-4010-97e0-a05539eb5621', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"charging"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.6578054);
INSERT INTO taskloom.journal VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.5}', 1798862293.659766);
INSERT INTO taskloom.journal VALUES ('97e6694c-cebf-4010-97e0-a05539eb5621', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798862293.6615138);
INSERT INTO taskloom.journal VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 3, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798862293.666252);
INSERT INTO taskloom.journal VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 4, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1007,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.9,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798862293.687192);
INSERT INTO taskloom.journal VALUES ('cc5957cd-efd8-4655-ae2e-1ea1a2c5e3ea', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.693955);
INSERT INTO taskloom.journal VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 5, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.6,"retries":0,"cached":false,"artifacts":[{"id":"24bc10a7-9919-4a54-b227-acd7b8ee5145","name":"file.txt","type":"text/plain","size":4}]}', 1798862293.702405);
INSERT INTO taskloom.journal VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 6, 'acme', 'inbox.read', 'inbox:1', '""', 2, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798862293.703836);
INSERT INTO taskloom.journal VALUES ('e200edef-c33d-4b87-86f6-352e78be332a', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862293.713084);
INSERT INTO taskloom.kept_secrets VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 'acme', '\x67414141414142724f4858566d6d6b556d7a6d556e587667777653703549355f636351416c66337377495148477662643779754451335f4c62614875334270625a344f3071574277794b3353344941724156694b426c7176344a6734356832622d442d4a624f337863776433577269556c3131384e65733d', 1799467093.441772);
INSERT INTO taskloom.patches VALUES ('259ac2e9-f1c8-4174-beeb-3b4f6e894983', 'fae010fa-c583-41e1-a5be-d72c82f009f4', 'acme', 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798862293.589908, 1798862293.607621, NULL);
INSERT INTO taskloom.questions VALUES ('a140e61e-9adf-46c7-8bcb-77cc2d9c6fa2', '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 'acme', '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862293.465891, NULL);
INSERT INTO taskloom.questions VALUES ('854379e9-fc2a-4355-a673-5d278a33fb43', 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 'acme', 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862293.504298, NULL);
INSERT INTO taskloom.questions VALUES ('9ff1e8e4-dc01-4fcf-b4dd-c72fcd9960c1', '5ed6b44c-8111-487a-ae48-69c8305047d1', 'acme', '5ed6b44c-8111-487a-ae48-69c8305047d1', '5ed6b44c-8111-487a-ae48-69c8305047d1', 'pending', 'rt_Le8Cvvo7M9v5KV2ijKkfKX5hrEfEeldT', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862293.5241508, NULL);
INSERT INTO taskloom.queued_model_calls VALUES ('971f0384-48d7-49cd-ade6-1bc49f664678', 'dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 'acme', 'dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 'model:0', 'gathering', '{"address":"http://127.0.0.1:45947/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}', NULL, 3970, 1798862313.631075, 30, NULL, '{"calls":1,"tokens":2173}', 1798862293.631075, NULL, '\x67414141414142724f4858566e53503165366f4d39554243736759593252674c696c4233442d376d2d66795673595f5a74585a365a4b504371742d656a774b6b7368784a314c4e63327347444d50304a616e39684f4a304d46614c32576d784f704650754f5841774e5637776450446376674333785a576738436d64746c5a66343851714d526a5369386d72586f4b655052304c63466478586b6c71486b714b7559626b4c50574a706d3333776d5849724d4735516f4d5466654e62745a6a54393669465a396d5474575778364f2d526b4a70683553625f455967336d69722d7045494e3858365131304b5f38793647426b366a426177674a3473544a71695f574d7764725955773143586b424237732d6151364b345862655f356a45544a627264473735314f4b61325873657142484733683071304977614a53773242346635697353376f32675a6b434743324d4e674152516330694c436e586731736e5448457766546e4c317765686357694e513639385a48536379794744486d46352d41663676375f39366433654b2d6c71754d6e597167367261335a58687932444553767a43484a6e595950706d4c6a5f6b4447343766466d47414754556745633868706d6a35577372676539364a753475334e6941324573595f4f434a6a707843327a72692d496a4354423072536279495055304f6f5036646e3375747a6a685366766757436e444d5630485f52546a2d56666765634c6831744230504268767933396169644279477a6c384c72473646472d35516466366f5254424350497450526f4d37674e5558494742413847564e4a5655734c613576313532357736617454724c3777597054386e303952327a6f494f75762d3737464b6b436776724c477a684b32647a5a7743596e4d475a4f3039725f694f2d784b4f444b3552307159446976584d5a4f5a7a3533514f4179796853754c5166557431336a4d612d7369767739386c3544334c5a794154367a494174366c635f456c4a647243677a535756464d4a344c313858496e564452414b6278565937377a2d323677684171745635514b6c76366d57414e474c74733657714471314675393965446b676d414745325547535734566c724c5f384941707a494771376363324d715562475262544e347359314750676a755a70634439615a466c2d733735775535425843594d75686c5235504552522d4a5975696336377a7832354d6b5f4c584571746c5876594b622d37653742537a59526b4f4f36364f446d356e694630666834615331335553484a32704f536f31636c755066596f4a68366a35544236713761563045427833302d414f4b454f73796a485337744c4b6b6b466669716678326a375770733278746d6f71586c6e4c3046596c304c4b6647684850483073726736754c394b5a566767614274734e5f32542d49536a5643787756674c5f67622d556a4359554751624d566e744639424144494972736671705261415f6a694e37716a326663646235755a595056584e384e694d53706f67686a6467372d307a5a745a6c34695055787a51615446547364634d617374495341724165664c4e434b6578693378554a33302d335174725a7532497763656c466b4f79653967616a425677474e53476137464e5a4c3464575f4537573230537835306c65486c393564416a4c686231443747524570665f4c42455773386454696a497645464275672d5657437836436a3364444e5650756162555a5477443861314c634b4d326b5439637a4c6e326b53313842353730476968444a476b624d6935586e48656e415958635249692d4b6c544e316c66372d45704e733535367548364f4c6249585568756d4e7069415a635a4b65776d56414e6376453947354c35735672325446477751573252764e4f4446387649325830745366716965734f4c6b6a7361555f535a676f745f55446361533638345136324445663053486d6f703465376f76384b515f44532d6b475974413959576f505656484d67582d416b7a75724972706f6538724a426e61306a3845644970396676755f7452474c696d497261447a74446b5f624c715633536b4d31565962554a784a4446696b70714e6a49485a546d6f56496e353773675350716f476937686731364b77686a4757436b39445274682d7a584c594546456c4f3531706f78466438797841524637376d5f314d5965395a573566713549624b784e5859493346694f784c6b7458795941416333516f395377513871423955796b3575553136616d2d636f74713944493537504333736449413d', 0);
INSERT INTO taskloom.schedules VALUES ('a78120f3-0650-4ae0-b3ff-809b9f95271a', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798862293.727547, 'key:6916be83cbda');
INSERT INTO taskloom.taskloom_version VALUES ('0006');
INSERT INTO taskloom.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798862293.344626, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"9e56d131-f2e0-4f12-8111-ce8c5120cff6","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798862293.344626, 1798862293.344626, 1798862293.363672, 1798862293.368924, NULL, NULL, NULL, 1798862293.407562, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('cdf8eaff-108b-41f0-91ce-36f61e2751b6', 'acme', 'cdf8eaff-108b-41f0-91ce-36f61e2751b6', NULL, NULL, 'cdf8eaff-108b-41f0-91ce-36f61e2751b6', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798862293.418283, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"b327ea9e-1663-4afe-ab8d-a91b8727e6f1","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798862293.418283, 1798862293.418283, 1798862293.43084, 1798862293.431441, NULL, NULL, NULL, 1798862293.441772, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 'acme', '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', NULL, NULL, '0a65b9b8-a12a-4c98-a4aa-d34c839c117d', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798862293.4515119, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:2', 9, 0, 0, 0, 1, 0, 0.00677490234375, 'cancelled', '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"0da66b3a-83fc-416e-984e-6146ed0a7f6b","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798862293.4515119, 1798862293.4515119, 1798862293.454044, 1798862293.455356, NULL, NULL, NULL, 1798862293.479097, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 'acme', 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', NULL, NULL, 'b0a059d5-79bb-4ffe-ae6c-ed3ba130283e', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798862293.48965, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"854379e9-fc2a-4355-a673-5d278a33fb43","reason":"confirmation","tool":"mail","args":{}},"resume_token":null,"answer_schema":null}', NULL, NULL, '\x67414141414142724f4858565652464f544637475649616f4637336c43734d4d644c63696b4d367436433165537a7742576a395f726c6a43613979426664366d3236397831516f5a794b434b4959353878796d4b7538786e755843347771516e66744b7269385446305f55444b32424a4b35533172676b3d', 1798862293.48965, 1798862293.48965, 1798862293.492106, 1798862293.493416, 1798862293.505858, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('5ed6b44c-8111-487a-ae48-69c8305047d1', 'acme', '5ed6b44c-8111-487a-ae48-69c8305047d1', NULL, NULL, '5ed6b44c-8111-487a-ae48-69c8305047d1', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798862293.510127, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_Le8Cvvo7M9v5KV2ijKkfKX5hrEfEeldT","answer_schema":null}', NULL, NULL, '\x67414141414142724f48585668673042765452596c485356324c426a6375764654415f6c53714c4c6369794575715a51686d736b6e685a557a4e62353564496b4c65667176312d7634464e6e306c4e65636155586945544a353754706f6971566f72426f4f4b6658796c4a6e59566c49317453724b66673d', 1798862293.510127, 1798862293.510127, 1798862293.51319, 1798862293.513759, 1798862293.525764, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('d5807287-d74f-49fe-9ef3-71e089cb82b1', 'acme', 'd5807287-d74f-49fe-9ef3-71e089cb82b1', NULL, NULL, 'd5807287-d74f-49fe-9ef3-71e089cb82b1', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798862293.531071, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2085,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3091,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["383c347e-db4b-4e35-9328-000e399f02e1"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f4858567751554d6d7869567a4330325f394e38346c477169515a446b7430445971557561726a4f44534457503031525875615f6f456a6d317a74714a357a485837395044537146426375616c667857634f694258345733574a5653563058366c497665725f7047374873493157553d', 1798862293.531071, 1798862293.531071, 1798862293.534086, 1798862293.534662, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('383c347e-db4b-4e35-9328-000e399f02e1', 'acme', 'd5807287-d74f-49fe-9ef3-71e089cb82b1', NULL, 'd5807287-d74f-49fe-9ef3-71e089cb82b1', 'd5807287-d74f-49fe-9ef3-71e089cb82b1', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798862293.531071, 1, 1, 0, 0, '75e94990-50c0-4640-8469-542e59b7cded', '~0006 75e94990-50c0-4640-8469-542e59b7cded:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["d5807287-d74f-49fe-9ef3-71e089cb82b1"],"payers":["d5807287-d74f-49fe-9ef3-71e089cb82b1"],"cancelled_with":["d5807287-d74f-49fe-9ef3-71e089cb82b1"],"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f4858567751554d6d7869567a4330325f394e38346c477169515a446b7430445971557561726a4f44534457503031525875615f6f456a6d317a74714a357a485837395044537146426375616c667857634f694258345733574a5653563058366c497665725f7047374873493157553d', 1798862293.5400898, 1798862293.5400898, 1798862293.553549, 1798862293.555259, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('bb549cf9-f3ea-479e-acf9-1fdcc317d474', 'acme', 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', NULL, NULL, 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798862293.580112, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2094,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3100,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["fae010fa-c583-41e1-a5be-d72c82f009f4"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f4858567a7a75727748567034676e354e61333242626e78564a746e6a5562345646414445494f3956565750385f41506c554d634d536b4f695f5239624a4d6a446d6d39746451396b425867465430592d304f35517754442d384f3342745f645a6f4c452d4a362d6f704d6d374b303d', 1798862293.580112, 1798862293.580112, 1798862293.583, 1798862293.583886, 1798862293.607621, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 'acme', 'dbd1dac1-7162-4b9b-8e4f-f72fa107a566', NULL, NULL, 'dbd1dac1-7162-4b9b-8e4f-f72fa107a566', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'waiting', true, NULL, 0, 1798862293.624636, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"calls":["971f0384-48d7-49cd-ade6-1bc49f664678"]}', '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f48585636494e75677876486b6471542d775a6f463048766b436e6f79692d427171413374674e7653564775686f4436343239704833545551353068574345325a4a42304a636a323666637656484f75514d5f4e544b5f4a44395846796f4373365f6b525a2d7a73694e685a4f45673d', 1798862293.624636, 1798862293.624636, 1798862293.627669, 1798862293.628839, NULL, NULL, NULL, NULL, '{"calls":1,"tokens":2173}', NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('d18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 'acme', 'busy', NULL, NULL, 'd18f7e2e-3e25-4ba4-8810-2afcf34d67ba', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798862293.651278, 1, 1, 0, 0, '75e94990-50c0-4640-8469-542e59b7cded', '~0006 75e94990-50c0-4640-8469-542e59b7cded:11', 6, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1007,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1007,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f4858564657485f426c76446450424357496250784554586e58757a6b586e586c7159637a5f4a7731715a7735436f6b666f4b42722d46544d4d4149626553305a4b7470316d656a475739556b4e6d675a73634453413833442d39525f2d64392d73706d59736b304e61506e5a36593d', 1798862293.651278, 1798862293.651278, 1798862293.656797, 1798862293.659766, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('97e6694c-cebf-4010-97e0-a05539eb5621', 'acme', '97e6694c-cebf-4010-97e0-a05539eb5621', NULL, NULL, '97e6694c-cebf-4010-97e0-a05539eb5621', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798862293.646941, 1, 1, 0, 0, '75e94990-50c0-4640-8469-542e59b7cded', '~0006 75e94990-50c0-4640-8469-542e59b7cded:10', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f485856654e334d43706b305466626b505951564665447a625f3442655f6e61625875305430586b6f49464638336f4756595f44497a4b61576d3236322d324b3344704e4b6c2d344d664a2d7667385755576b5069446c6758592d536c4f543772464a434875634d4275376b3368513d', 1798862293.646941, 1798862293.646941, 1798862293.649364, 1798862293.651082, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('fae010fa-c583-41e1-a5be-d72c82f009f4', 'acme', 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', NULL, 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', 'bb549cf9-f3ea-479e-acf9-1fdcc317d474', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798862293.580112, 1, 1, 0, 0, NULL, '~0006 75e94990-50c0-4640-8469-542e59b7cded:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["bb549cf9-f3ea-479e-acf9-1fdcc317d474"],"payers":["bb549cf9-f3ea-479e-acf9-1fdcc317d474"],"cancelled_with":["bb549cf9-f3ea-479e-acf9-1fdcc317d474"],"gate_id":"fae010fa-c583-41e1-a5be-d72c82f009f4","scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, '\x67414141414142724f4858567a7a75727748567034676e354e61333242626e78564a746e6a5562345646414445494f3956565750385f41506c554d634d536b4f695f5239624a4d6a446d6d39746451396b425867465430592d304f35517754442d384f3342745f645a6f4c452d4a362d6f704d6d374b303d', 1798862293.589908, 1798862293.589908, 1798862293.593943, 1798862293.595385, 1798862293.607621, NULL, NULL, 1798862293.60762, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('cc5957cd-efd8-4655-ae2e-1ea1a2c5e3ea', 'acme', 'busy', NULL, NULL, 'cc5957cd-efd8-4655-ae2e-1ea1a2c5e3ea', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798862293.693955, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f48585650325065774e445335456a5f72627038735a5076707551313473446b31444356536a675330456a4b593166565a6a4b376a6f714e66613154317530655a6b526532377538326a365947744c56556d56446b5a6a4642366565457954626357424f5679614d6c39475655566b3d', 1798862293.693955, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('e200edef-c33d-4b87-86f6-352e78be332a', 'acme', 'e200edef-c33d-4b87-86f6-352e78be332a', NULL, NULL, 'e200edef-c33d-4b87-86f6-352e78be332a', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798862293.713084, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f48585666716a4248763750567856486673337447715953476f5543307a554d3138726a754a6c516f7774346273412d686d6e4168633453493972795258426a425f7578356764735a316c4942475354357835554978774a4d5361584548755f4e494e6139424148306531635a6d593d', 1798862293.713084, 1798862293.713084, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('312f256d-22e7-47c5-9d44-feeeab6256ae', 'acme', '312f256d-22e7-47c5-9d44-feeeab6256ae', NULL, NULL, '312f256d-22e7-47c5-9d44-feeeab6256ae', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798862293.719708, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null,"answer_schema":null}', NULL, NULL, '\x67414141414142724f4858566a376c773667477637506a547437583968756f727a46444172436566436d717056396e577a774272656662675f617155414d64435946737249416b42532d32425f47416b5158557547745446716355546d53423353744e7648654e7365766c345943746c4b634e503445413d', 1798862293.719708, 1798862293.719708, NULL, NULL, 1798862293.723747, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('6444cee2-b3c0-4176-b30a-2435fd5bd9be', 'acme', '6444cee2-b3c0-4176-b30a-2435fd5bd9be', NULL, NULL, '6444cee2-b3c0-4176-b30a-2435fd5bd9be', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798862293.7314448, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f485856687169526373726a6750723363445941775772636c3851746e697677645452537372556d6d5f717864594856486a754c4469324267476c67454d39777030323131336b434969797863566b66594953324d565461676550656c2d586d6859424c4b2d6e51477545425f704d3d', 1798862293.7314448, 1798862293.7314448, 1798862293.733994, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('b88704fb-2049-4c06-ae88-cfef43cef5c8', 'acme', 'b88704fb-2049-4c06-ae88-cfef43cef5c8', NULL, NULL, 'b88704fb-2049-4c06-ae88-cfef43cef5c8', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798862293.7381, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"submitters":["key:6916be83cbda"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798862303.736906,"request_digest":"a2c38d5e6ae0db453f935723b8dbdc37","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724f485856787861527a474651364b4d673945496b5f53653130337a737a393637386f665a344c6832667a6b6f38517054475f75696a737671725f6f564a414d67623875754336664832776c597a566c594c7942345475743750444447754c37394c7172534c66544c6f774d47755a6f3d', 1798862293.7381, NULL, NULL, NULL, NULL, 1798862303.736906, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.usage_entries VALUES ('2a5c6a54-6c8f-4e58-8f0e-716e5e6680a3', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('00c0034f-924b-4ad7-8784-6c2e40c96f8a', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('7eb8517b-79a9-47c5-89f5-3715f6c3ad4a', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1061, 2, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('8373b2b5-bf41-407b-bec5-37cd3e97a016', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('9b3cb1e6-1a4a-4ef8-a40d-409e34477c52', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('109ccca9-3c87-46b9-9ca4-0220132a8d36', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('9c16a019-d045-4432-82aa-e2c78820c2fd', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('406b6979-e052-4393-9547-ae112e472f24', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1061, 6, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('5d179360-3520-4b66-a3cb-aef78b98a74f', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('0b914a8d-39c0-4e90-9cff-642da2ebe7fb', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('4f12edec-2562-4e73-b6e1-abca94fc84b4', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1061, 6, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('48157ffe-22e0-48ea-b937-f3077ba0702e', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('542baba6-0c12-46fe-a726-1c45d8d4b05e', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('f1723116-1162-4319-843e-3d03069cc870', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1060, 6, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('97ca72f3-4698-4826-bc7c-cbd9a22db644', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 11, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('32d663ea-2b7a-40d9-8475-b03088379583', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('6a10971a-427c-4b2a-a810-bc7f0b27b51d', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1079, 6, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('5d9b4927-60ba-4171-a871-2c6e13f874d0', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('eb55dd6e-b48e-4613-96f2-810deb928ffb', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('a2694d08-63a0-4a05-a7c4-60c0a9eb43c3', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 18, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('aaafe7a8-e639-4f21-bbc8-ede0cc3540bb', 'acme', '', 'lead', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('d194df44-8cd1-4a04-8eb8-abc4dedd77e8', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1088, 6, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('41ecb788-43ad-4266-8ce8-161d3852d162', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 2, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('b15665b6-d8f7-4d23-a03b-8293b0c0fa11', 'acme', '', 'lead', 'any', '{}', 20820, 1, 1, 0, 1006, 6, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('f5d033b0-d9ca-4548-b21a-6ae823f8d546', 'acme', '', 'single', 'any', '{}', 20820, 1, 1, 0, 1007, 9, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('36a18587-8450-4370-a347-2cf48106bebe', 'acme', '', 'single', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.workers VALUES ('75e94990-50c0-4640-8469-542e59b7cded', 'loom', '["default"]', 200, 1798862292.884196, 1798862307.884196);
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
