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
    revoked_at double precision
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
CREATE TABLE taskloom.cache (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    key character varying NOT NULL COLLATE pg_catalog."C",
    value json NOT NULL,
    expires_at double precision NOT NULL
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
    content bytea NOT NULL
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
INSERT INTO taskloom.api_keys VALUES ('d0d05b361202', 'acme', '98d0a971ba87c552da6030744fcab42809c4ba3ac8459b0b5ab4ab845c7d5e85', NULL, '["*"]', 1798797168.710943, NULL);
INSERT INTO taskloom.artifacts VALUES ('c44a2152-3ac2-4a2a-9c3b-567ef7f8871f', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.0829217, NULL);
INSERT INTO taskloom.artifacts VALUES ('dc7daa96-e392-4c00-830d-071aca7704db', '54571d3d-f9b8-48f6-89a6-f0425e5c8180', 'acme', '54571d3d-f9b8-48f6-89a6-f0425e5c8180', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.144492, NULL);
INSERT INTO taskloom.artifacts VALUES ('db4b8162-1c12-4e4a-a845-c33c26b225bc', '7b9f79d4-ab56-4979-8983-9a5e222b2637', 'acme', '7b9f79d4-ab56-4979-8983-9a5e222b2637', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.169986, NULL);
INSERT INTO taskloom.artifacts VALUES ('36a1c666-0c98-4954-bfb7-6baa79205e7b', 'ff77952e-43fe-4834-8f16-105cbbbb2d66', 'acme', 'ff77952e-43fe-4834-8f16-105cbbbb2d66', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.2263386, NULL);
INSERT INTO taskloom.artifacts VALUES ('7a2d3c62-9da0-46e9-a181-e5272160babb', '0b7aeda5-a20f-40cb-bf9d-82b313055466', 'acme', '0b7aeda5-a20f-40cb-bf9d-82b313055466', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.2877362, NULL);
INSERT INTO taskloom.artifacts VALUES ('a0331627-4a30-4d5c-afea-1e8a479625ff', 'd68d19c9-9d3f-41d5-9099-fc045ff4d3d1', 'acme', '017af1be-0be7-4bc1-8ad4-67b61b0f3286', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.3790543, NULL);
INSERT INTO taskloom.artifacts VALUES ('f92faa6e-01e2-430d-9de1-ac6f1e8c4e0c', '0e5d949a-c960-4dc2-8478-115cee26bfba', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798797169.6065452, NULL);
INSERT INTO taskloom.inbox VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 'steering:747965039f2f4288b321c5f1b6797d0b', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798797169.536294);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797168.985488);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":58.7}', 1798797169.04414);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.8,"prompt":[{"role":"user","content":"complete"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.0720422);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":11.3,"retries":0,"cached":false,"artifacts":[{"id":"c44a2152-3ac2-4a2a-9c3b-567ef7f8871f","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.0933309);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.4,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798797169.099724);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":120.1,"stats":{"messages":5}}', 1798797169.105598);
INSERT INTO taskloom.journal VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.120516);
INSERT INTO taskloom.journal VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":14.5}', 1798797169.135038);
INSERT INTO taskloom.journal VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.3,"prompt":[{"role":"user","content":"failed"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.1429732);
INSERT INTO taskloom.journal VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.1,"retries":0,"cached":false,"artifacts":[{"id":"dc7daa96-e392-4c00-830d-071aca7704db","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.1452944);
INSERT INTO taskloom.journal VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":26.9,"stats":null}', 1798797169.14737);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.157992);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":4.9}', 1798797169.162878);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.3,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.1683133);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.4,"retries":0,"cached":false,"artifacts":[{"id":"db4b8162-1c12-4e4a-a845-c33c26b225bc","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.1715567);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.1,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798797169.175593);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"1e8fb719-9102-4a4b-a4ee-5d7c9f7affb4"}', 1798797169.178186);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798797169.186288);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798797169.201768);
INSERT INTO taskloom.journal VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":43.8,"stats":null}', 1798797169.201768);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.2125719);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":7.4}', 1798797169.21994);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.3,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.2241945);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.8,"retries":0,"cached":false,"artifacts":[{"id":"36a1c666-0c98-4954-bfb7-6baa79205e7b","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.2282283);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.2,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798797169.2321222);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"c49c048c-f24c-4580-917c-902bd7b39097"}', 1798797169.237237);
INSERT INTO taskloom.journal VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798797169.239211);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.245738);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.318944);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.3893468);
INSERT INTO taskloom.journal VALUES ('44dd1b47-3132-4899-9b16-f71e0b035572', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.470116);
INSERT INTO taskloom.journal VALUES ('3682d39b-9090-4d7e-8553-9ef84e7958af', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.514432);
INSERT INTO taskloom.journal VALUES ('2daff8e8-6c60-4bde-a2af-8c1b70865755', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.6460528);
INSERT INTO taskloom.journal VALUES ('6a4b2397-2b26-4a41-b13c-385258bb26f1', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.658753);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":28.5}', 1798797169.274285);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[{"role":"user","content":"asking"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.283101);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.4,"retries":0,"cached":false,"artifacts":[{"id":"7a2d3c62-9da0-46e9-a181-e5272160babb","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.290779);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1060,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798797169.2955303);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798797169.2999349);
INSERT INTO taskloom.journal VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798797169.304023);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":3.3}', 1798797169.322247);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.6,"prompt":[{"role":"user","content":"parent"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.3266459);
INSERT INTO taskloom.journal VALUES ('d68d19c9-9d3f-41d5-9099-fc045ff4d3d1', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.331843);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"d68d19c9-9d3f-41d5-9099-fc045ff4d3d1","agent":"lead","tool":null}', 1798797169.331843);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"d68d19c9-9d3f-41d5-9099-fc045ff4d3d1","status":"pending"}}', 1798797169.331843);
INSERT INTO taskloom.journal VALUES ('d68d19c9-9d3f-41d5-9099-fc045ff4d3d1', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":24.5}', 1798797169.356323);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1079,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.0,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798797169.356323);
INSERT INTO taskloom.journal VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798797169.370758);
INSERT INTO taskloom.journal VALUES ('d68d19c9-9d3f-41d5-9099-fc045ff4d3d1', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":10.0,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.3734174);
INSERT INTO taskloom.journal VALUES ('d68d19c9-9d3f-41d5-9099-fc045ff4d3d1', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.1,"retries":0,"cached":false,"artifacts":[{"id":"a0331627-4a30-4d5c-afea-1e8a479625ff","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.3818035);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":7.3}', 1798797169.39664);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.3,"prompt":[{"role":"user","content":"gated"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.4047039);
INSERT INTO taskloom.journal VALUES ('2156a4b9-cbcc-4ce9-a1a9-a30404558518', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.41038);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"2156a4b9-cbcc-4ce9-a1a9-a30404558518","agent":"lead","tool":null}', 1798797169.41038);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"2156a4b9-cbcc-4ce9-a1a9-a30404558518","status":"pending"}}', 1798797169.41038);
INSERT INTO taskloom.journal VALUES ('2156a4b9-cbcc-4ce9-a1a9-a30404558518', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":17.5}', 1798797169.427832);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1088,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.7,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798797169.4298153);
INSERT INTO taskloom.journal VALUES ('2156a4b9-cbcc-4ce9-a1a9-a30404558518', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.7,"prompt":[{"role":"user","content":"quick"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.4361782);
INSERT INTO taskloom.journal VALUES ('2156a4b9-cbcc-4ce9-a1a9-a30404558518', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":28.1,"stats":{"messages":3}}', 1798797169.43843);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 7, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"1e2cd8b5-0acb-4c3d-90f6-e5593911b999","child_id":"2156a4b9-cbcc-4ce9-a1a9-a30404558518"}', 1798797169.438431);
INSERT INTO taskloom.journal VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 8, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798797169.448868);
INSERT INTO taskloom.journal VALUES ('44dd1b47-3132-4899-9b16-f71e0b035572', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":9.0}', 1798797169.479084);
INSERT INTO taskloom.journal VALUES ('44dd1b47-3132-4899-9b16-f71e0b035572', 3, 'acme', 'model.queued', 'model:0/try.0.0/queued.0', '""', 1, '{"call_id":"05cb3ce4-15ad-4c85-9410-3f5961a3711c","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}', 1798797169.4840016);
INSERT INTO taskloom.journal VALUES ('44dd1b47-3132-4899-9b16-f71e0b035572', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"provider"}', 1798797169.501607);
INSERT INTO taskloom.journal VALUES ('3682d39b-9090-4d7e-8553-9ef84e7958af', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.8}', 1798797169.523211);
INSERT INTO taskloom.journal VALUES ('3682d39b-9090-4d7e-8553-9ef84e7958af', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.2,"prompt":[{"role":"user","content":"charging"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.5311067);
INSERT INTO taskloom.journal VALUES ('3682d39b-9090-4d7e-8553-9ef84e7958af', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798797169.539314);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.52224);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 2, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798797169.536294);
INSERT INTO taskloom.journal VALUES ('e61f7ee7-0803-4be4-ba2b-3e95c62067fb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.56166);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 3, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":45.5}', 1798797169.567788);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 4, 'acme', 'inbox.read', 'inbox:0', '""', 1, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798797169.589894);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 5, 'acme', 'memory.recalled', 'model:0/memory', '""', 1, '{"summary":"","turns":[]}', 1798797169.5962393);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 6, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1016,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"sent":{"messages":[0,1],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798797169.6045737);
INSERT INTO taskloom.journal VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 7, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.8,"retries":0,"cached":false,"artifacts":[{"id":"f92faa6e-01e2-430d-9de1-ac6f1e8c4e0c","name":"file.txt","type":"text/plain","size":4}]}', 1798797169.6096592);
INSERT INTO taskloom.journal VALUES ('3bac5446-43ad-4f23-9abf-f340c98cc2a2', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.620257);
INSERT INTO taskloom.journal VALUES ('697521e4-de96-4178-98fa-225d275ad7d2', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797169.625346);
INSERT INTO taskloom.journal VALUES ('697521e4-de96-4178-98fa-225d275ad7d2', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798797169.630102);
INSERT INTO taskloom.journal VALUES ('697521e4-de96-4178-98fa-225d275ad7d2', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798797169.630102);
INSERT INTO taskloom.kept_secrets VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 'acme', '\x67414141414142724e3364786b65347372466f4b466d7051786d3677777855485846676a485766675a6454594a354770797143426846486d374c486a7257735a33315176556c4559524c75654e6e5636616c634b534c43554e4e324763634463564157364a3676315138796c6e6567396a70356337696b3d', 1799401969.14737);
INSERT INTO taskloom.patches VALUES ('1e2cd8b5-0acb-4c3d-90f6-e5593911b999', '2156a4b9-cbcc-4ce9-a1a9-a30404558518', 'acme', '88d72f80-8599-4946-a656-6cd1611a511c', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798797169.41038, 1798797169.438431, NULL);
INSERT INTO taskloom.questions VALUES ('1e8fb719-9102-4a4b-a4ee-5d7c9f7affb4', '7b9f79d4-ab56-4979-8983-9a5e222b2637', 'acme', '7b9f79d4-ab56-4979-8983-9a5e222b2637', '7b9f79d4-ab56-4979-8983-9a5e222b2637', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}', NULL, 1798797169.178186, NULL);
INSERT INTO taskloom.questions VALUES ('c49c048c-f24c-4580-917c-902bd7b39097', 'ff77952e-43fe-4834-8f16-105cbbbb2d66', 'acme', 'ff77952e-43fe-4834-8f16-105cbbbb2d66', 'ff77952e-43fe-4834-8f16-105cbbbb2d66', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}', NULL, 1798797169.237237, NULL);
INSERT INTO taskloom.questions VALUES ('80382ab3-03fd-452d-99c5-626351f330c0', '0b7aeda5-a20f-40cb-bf9d-82b313055466', 'acme', '0b7aeda5-a20f-40cb-bf9d-82b313055466', '0b7aeda5-a20f-40cb-bf9d-82b313055466', 'pending', 'rt_pgk_KbcWIyGT7L9MouukrcUbzArU4g6a', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null,"scopes":[]}', NULL, 1798797169.2999349, NULL);
INSERT INTO taskloom.queued_model_calls VALUES ('05cb3ce4-15ad-4c85-9410-3f5961a3711c', '44dd1b47-3132-4899-9b16-f71e0b035572', 'acme', '44dd1b47-3132-4899-9b16-f71e0b035572', 'model:0', 'gathering', '{"address":"http://127.0.0.1:43403/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}', NULL, 3970, 1798797189.4840016, 30, NULL, '{"calls":1,"tokens":2173}', 1798797169.4840016, NULL, '\x67414141414142724e33647832395778396f4b5859334969433539675a703267366a755f4763306c61417258792d6273355f6569763263546431516e6248322d30544b7358785f786a7252554b515a376e75307758524b75443359464c74624d594e314d4a6a4f524238364b6a303369306f4d6f554d4f3972425f3334352d5249756d396e625f786b7131563144576c64666e7339334d3269486f74584a786a51335130734a4e344e4f714b412d686657755469456a39452d326e383048796e525a46386d73464b39555a58754c496e33574d39396e43544d307543463458574e534859576d7750374e35596b385179464c6f77587a6558773570656a7a6165634259612d4c6f7272775336426c5663676e7367495a6d4138523749676b5867707659705566596e6c3652664563493841706f306e6c6246557570426f2d3355594a6a3157316e3645776573454a576b616a674b453741555466316e78477767713750576d67567730587870737234634837635345766d31516c4c58363362792d6b3835567a5339355742346d536a667a355a6c497958495862365a6466542d395a30366575766c305a6a6c78624c4967676f5a4b316e7338317a5a495454636d5533754f547762676d79596c584268785f5442543941535664324249504c51525752394c2d4a6744466a432d635f5a336a73674d547a4b644c494545495f6e4f6b7a36677545504b62726c446b4a344c5a3548636f4d6830305064354b56776f6a34697976596e6939726d2d48375459485053795a4c33697550716f6d394938414359646d4e4537466649657a7862704f6f795978737350676e2d722d6a65756d6a484570387161545349724368422d7468565545374d3743376b3765555478454978465f75416458536b544878344c55584f5247526869396b513235326379784c775f53515f6b6b6a5779534e64583867342d754b724a4d477271676444675149627a74443733756346373252326468556476377546505669523773344678734a333768776170573459316d7a67454f5a6834704949315253585036714a30536c387939486667427a6833774538524352464f783875526c675545364e4e4942664c674570524f3369446b6c6e6533766a45566f41314c73675858354c4e4e65326e67656c736f524c7a4b714c4f494a73446862473152747762786d4c53716372744a4a68374754794e4d7077642d69474a50786e6f306b764e5067574962356c37716d566d6b66665f534a455850482d75774138712d77694749416a782d59466763333157574773494d5a6d516e766c4249766750793944796d756772456b6c6b424978707132695672654572374530636278524e566d7353314635564a794b664b6b61772d73644a66424c4b786f465f584e4d446a5f46706a5774445f727a78413561634335565153527068424c64625667467a533144354f63413569614274503370324c39376b32364c78506d487031506f4a2d673732734a566155656f364e45352d656e4472683355464d77386d6d6737727335597379774b694672576e63366c6a56682d74546b4e6e465f32596b66466b4c7332664349385044795363565a67436e72746c5766384c6c5056324873742d78656952355a75665f702d654f616143625159396d436271564657675a4e34742d4e334f666856376c75646462486134566c773063396e555534696655554b2d50706c68306d636b7153775577576c6e6279735a36592d664c4e34784658314e3034595679574e424e35327543375f656e775869557942326853494852396370714355664d434635726b72554667444d574a57583479514d4d63536767543874454e4d2d4c675a79372d507771414675386b61487846776e367372784c784a53786f4f74437733654f7459434764675a794e6a55574531747269447130517064764555445a3677766b505373455f684b336b504a4d4d636e4d686a31676d337830354a364b516d6a4e396b316645426b59394e412d3342666f4b794e715a6966626b346949307472514e324a57436d62304a50776b473730327368514d7562315235684644643433385f567a5876675356316f396937484e34714a7a594b6f4c63336576617249507255486856494c473950506b5355784264566e7576753764486c69733441426831423435474e4a6270303941325f436b4b35454177746c46686a796a5635507a31334564565f7149416a33617259682d31474a576252534865486256396b647369663174666b39395f46344256397136584244714e58513d');
INSERT INTO taskloom.schedules VALUES ('a48c5ea0-9afd-4892-8c4e-dcde0c12dd79', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798797169.637453);
INSERT INTO taskloom.taskloom_version VALUES ('0005');
INSERT INTO taskloom.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798797168.985488, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"c44a2152-3ac2-4a2a-9c3b-567ef7f8871f","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798797168.985488, 1798797168.985488, 1798797169.030783, 1798797169.04414, NULL, NULL, NULL, 1798797169.105598, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('54571d3d-f9b8-48f6-89a6-f0425e5c8180', 'acme', '54571d3d-f9b8-48f6-89a6-f0425e5c8180', NULL, NULL, '54571d3d-f9b8-48f6-89a6-f0425e5c8180', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798797169.120516, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"dc7daa96-e392-4c00-830d-071aca7704db","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798797169.120516, 1798797169.120516, 1798797169.134474, 1798797169.135038, NULL, NULL, NULL, 1798797169.14737, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('7b9f79d4-ab56-4979-8983-9a5e222b2637', 'acme', '7b9f79d4-ab56-4979-8983-9a5e222b2637', NULL, NULL, '7b9f79d4-ab56-4979-8983-9a5e222b2637', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798797169.157992, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:2', 9, 0, 0, 0, 1, 0, 0.015479803085327148, 'cancelled', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"db4b8162-1c12-4e4a-a845-c33c26b225bc","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798797169.157992, 1798797169.157992, 1798797169.161768, 1798797169.162878, NULL, NULL, NULL, 1798797169.201768, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('ff77952e-43fe-4834-8f16-105cbbbb2d66', 'acme', 'ff77952e-43fe-4834-8f16-105cbbbb2d66', NULL, NULL, 'ff77952e-43fe-4834-8f16-105cbbbb2d66', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798797169.2125719, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"c49c048c-f24c-4580-917c-902bd7b39097","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}', NULL, NULL, '\x67414141414142724e336478466675574b5877722d72586574656e414230694a4e4b6978667855764a6e75544a49504c7055754267544e396f4f5a797575666f7357434f77466e5054357344736674304748775562776d6337696b6d6a4b7a4b45796e31456a5132662d575159516149744a75525f44633d', 1798797169.2125719, 1798797169.2125719, 1798797169.218389, 1798797169.21994, 1798797169.239211, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('0b7aeda5-a20f-40cb-bf9d-82b313055466', 'acme', '0b7aeda5-a20f-40cb-bf9d-82b313055466', NULL, NULL, '0b7aeda5-a20f-40cb-bf9d-82b313055466', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798797169.245738, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_pgk_KbcWIyGT7L9MouukrcUbzArU4g6a"}', NULL, NULL, '\x67414141414142724e3364786c314c53426854767175546f79716864525657793569625873584572444a6e5a3738534155366e314a4f6a6d30546554647032703572474251704268736446464374397735774c4a55475544756d5269493144366875667971515441536573384b504e62777353704579633d', 1798797169.245738, 1798797169.245738, 1798797169.273417, 1798797169.274285, 1798797169.304023, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('d68d19c9-9d3f-41d5-9099-fc045ff4d3d1', 'acme', '017af1be-0be7-4bc1-8ad4-67b61b0f3286', NULL, '017af1be-0be7-4bc1-8ad4-67b61b0f3286', '017af1be-0be7-4bc1-8ad4-67b61b0f3286', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798797169.318944, 1, 1, 0, 0, '1ab9d840-753b-489c-ba5a-180fa57e6fbc', '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["017af1be-0be7-4bc1-8ad4-67b61b0f3286"],"payers":["017af1be-0be7-4bc1-8ad4-67b61b0f3286"],"cancelled_with":["017af1be-0be7-4bc1-8ad4-67b61b0f3286"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e3364787155382d6b46664f5a324f306a68314b3778323833796249437753774b4574347777397436517959574a7433687a4377314553355836477438546d5f6e4a307a59636a516b353857594d6741347265504d64662d554f51512d30536875336f6330696c57457765624b62593d', 1798797169.331843, 1798797169.331843, 1798797169.354108, 1798797169.356323, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('017af1be-0be7-4bc1-8ad4-67b61b0f3286', 'acme', '017af1be-0be7-4bc1-8ad4-67b61b0f3286', NULL, NULL, '017af1be-0be7-4bc1-8ad4-67b61b0f3286', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798797169.318944, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2085,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3091,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["d68d19c9-9d3f-41d5-9099-fc045ff4d3d1"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e3364787155382d6b46664f5a324f306a68314b3778323833796249437753774b4574347777397436517959574a7433687a4377314553355836477438546d5f6e4a307a59636a516b353857594d6741347265504d64662d554f51512d30536875336f6330696c57457765624b62593d', 1798797169.318944, 1798797169.318944, 1798797169.321568, 1798797169.322247, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('2156a4b9-cbcc-4ce9-a1a9-a30404558518', 'acme', '88d72f80-8599-4946-a656-6cd1611a511c', NULL, '88d72f80-8599-4946-a656-6cd1611a511c', '88d72f80-8599-4946-a656-6cd1611a511c', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798797169.3893468, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["88d72f80-8599-4946-a656-6cd1611a511c"],"payers":["88d72f80-8599-4946-a656-6cd1611a511c"],"cancelled_with":["88d72f80-8599-4946-a656-6cd1611a511c"],"gate_id":"2156a4b9-cbcc-4ce9-a1a9-a30404558518","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798797169.41038, 1798797169.41038, 1798797169.423189, 1798797169.427832, 1798797169.438431, NULL, NULL, 1798797169.43843, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('88d72f80-8599-4946-a656-6cd1611a511c', 'acme', '88d72f80-8599-4946-a656-6cd1611a511c', NULL, NULL, '88d72f80-8599-4946-a656-6cd1611a511c', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798797169.3893468, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2094,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3100,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["2156a4b9-cbcc-4ce9-a1a9-a30404558518"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e33647838367a4d5937697963494f733442585355732d6244444944646a4370486d6e516b7549654d7a46596d46655f7a746c635444523256764f5f635f6b694c31714e397966544b7657525a71324d71306746784f4164506151714576684a5838664445334d625f6746626b50633d', 1798797169.3893468, 1798797169.3893468, 1798797169.395183, 1798797169.39664, 1798797169.438431, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('44dd1b47-3132-4899-9b16-f71e0b035572', 'acme', '44dd1b47-3132-4899-9b16-f71e0b035572', NULL, NULL, '44dd1b47-3132-4899-9b16-f71e0b035572', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'waiting', true, NULL, 0, 1798797169.470116, 1, 1, 0, 0, NULL, '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"calls":["05cb3ce4-15ad-4c85-9410-3f5961a3711c"]}', '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e3364786d6d45555f5135705975447553587a5363664f54306a676461704845696f546d487534356b465476695044637a5f6169366f674a44424648536a43425a4f49714a6d626c4f72424444726b435468726a685f4b33795355504556557165795f6e576e7a5871427a646b69453d', 1798797169.470116, 1798797169.470116, 1798797169.477483, 1798797169.479084, NULL, NULL, NULL, NULL, '{"calls":1,"tokens":2173}', NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('3682d39b-9090-4d7e-8553-9ef84e7958af', 'acme', '3682d39b-9090-4d7e-8553-9ef84e7958af', NULL, NULL, '3682d39b-9090-4d7e-8553-9ef84e7958af', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798797169.514432, 1, 1, 0, 0, '1ab9d840-753b-489c-ba5a-180fa57e6fbc', '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:10', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e3364784b3374737737634b6376712d2d38434141636e7532645975664134354e74486d73536f4a30674672556d7464443731386e6a766765544d6c4f7745396f4671702d5f562d35674d31383844455463636868527a75536577734f6857446d4f6d62786366534732673233734d3d', 1798797169.514432, 1798797169.514432, 1798797169.521862, 1798797169.523211, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('e61f7ee7-0803-4be4-ba2b-3e95c62067fb', 'acme', 'busy', NULL, NULL, 'e61f7ee7-0803-4be4-ba2b-3e95c62067fb', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798797169.56166, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e336478796561325556364c42584674304f314a303130336c6949794b5a682d4e52764a425254674753692d6c6732344e54317347343368302d6c724479593139687665565a4e5878724a6f623838354c436d6b4152503157714f626e346f7a645a64565f5f6145496150545a6b493d', 1798797169.56166, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('0e5d949a-c960-4dc2-8478-115cee26bfba', 'acme', 'busy', NULL, NULL, '0e5d949a-c960-4dc2-8478-115cee26bfba', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798797169.52224, 1, 1, 0, 0, '1ab9d840-753b-489c-ba5a-180fa57e6fbc', '~0005 1ab9d840-753b-489c-ba5a-180fa57e6fbc:11', 7, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1016,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1016,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running","remembers":true}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e336478754a6851596d4355657a484d574b574237646153624e6d364e5843314954596b657a73376f69563265437a5975386c6d6450687a5f345773596c773155763747644a56754443536d5667324461574f6551523746716c6238333847655a385a576475644d4d31526a6955553d', 1798797169.52224, 1798797169.52224, 1798797169.531849, 1798797169.567788, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('3bac5446-43ad-4f23-9abf-f340c98cc2a2', 'acme', '3bac5446-43ad-4f23-9abf-f340c98cc2a2', NULL, NULL, '3bac5446-43ad-4f23-9abf-f340c98cc2a2', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798797169.620257, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e336478476d644545435136707a42597169546869785a416e77335637613756793470485f75554e437a5a623547384833304d79752d4c494e4d4d62636e3871526b6c61795f7146496178704142395070493573545068715655776d77376d386c6b73366e673472532d6e345a6b6f3d', 1798797169.620257, 1798797169.620257, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('697521e4-de96-4178-98fa-225d275ad7d2', 'acme', '697521e4-de96-4178-98fa-225d275ad7d2', NULL, NULL, '697521e4-de96-4178-98fa-225d275ad7d2', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798797169.625346, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null}', NULL, NULL, '\x67414141414142724e33647851333968442d706677576d616a693447634f4b784c4f6d4f4e44377a5f516e676841717138636d694a6453504b7048354e7a31706b3468626276435f5073525f70384c454d507053795f373577387130337443746d4c6e676b5141323473686a70715150476631694c37633d', 1798797169.625346, 1798797169.625346, NULL, NULL, 1798797169.630102, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('2daff8e8-6c60-4bde-a2af-8c1b70865755', 'acme', '2daff8e8-6c60-4bde-a2af-8c1b70865755', NULL, NULL, '2daff8e8-6c60-4bde-a2af-8c1b70865755', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798797169.6460528, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e3364786454796f5f37497847426f576c3769713279437a774734535075465f4d322d673044734a715f69476b5744436d4e5468486b61496f6e4d626939347651746b644f70634a4979687746445432505f464e797777786c624b434a68635048584a4d775557763237665f4234593d', 1798797169.6460528, 1798797169.6460528, 1798797169.652194, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('6a4b2397-2b26-4a41-b13c-385258bb26f1', 'acme', '6a4b2397-2b26-4a41-b13c-385258bb26f1', NULL, NULL, '6a4b2397-2b26-4a41-b13c-385258bb26f1', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798797169.658753, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798797179.655348,"request_digest":"9da66cd9c74e0d46ea92a7e5faf2f77b","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724e336478574d5f556965574d51305a487934665a724c507833456531504a374a426f6b775755615749616962374841325763666654642d5153685679446d4f7a764f6b377a7a70453172713372497a59367348666642673266624e696c734666376d6e7837375f70434671513762733d', 1798797169.658753, NULL, NULL, NULL, NULL, 1798797179.655348, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.workers VALUES ('1ab9d840-753b-489c-ba5a-180fa57e6fbc', 'loom', '["default"]', 200, 1798797168.626309, 1798797183.626309);
ALTER TABLE ONLY taskloom.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY taskloom.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.artifact_parts
    ADD CONSTRAINT artifact_parts_pkey PRIMARY KEY (location, number);
ALTER TABLE ONLY taskloom.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.cache
    ADD CONSTRAINT cache_pkey PRIMARY KEY (tenant_id, key);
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
ALTER TABLE ONLY taskloom.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (tenant_id, session_id, user_id);
ALTER TABLE ONLY taskloom.task_files
    ADD CONSTRAINT task_files_pkey PRIMARY KEY (task_id, artifact_id);
ALTER TABLE ONLY taskloom.taskloom_version
    ADD CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num);
ALTER TABLE taskloom.tasks
    ADD CONSTRAINT tasks_claims CHECK (((min_claim IS NULL) OR ((state)::text <> 'running'::text) OR ((claim)::text >= (min_claim)::text))) NOT VALID;
ALTER TABLE ONLY taskloom.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX artifacts_by_session ON taskloom.artifacts USING btree (session_id, tenant_id, created_at);
CREATE INDEX artifacts_uploaded ON taskloom.artifacts USING btree (created_at) WHERE (task_id IS NULL);
CREATE INDEX cache_expiring ON taskloom.cache USING btree (expires_at);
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
CREATE UNIQUE INDEX schedules_by_name ON taskloom.schedules USING btree (tenant_id, name);
CREATE INDEX schedules_due ON taskloom.schedules USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX signal_offers_due ON taskloom.signal_offers USING btree (due_at);
CREATE INDEX signal_waits_in_line ON taskloom.signal_waits USING btree (tenant_id, name, created_at);
CREATE INDEX signals_expiring ON taskloom.signals USING btree (expires_at);
CREATE INDEX signals_newest ON taskloom.signals USING btree (tenant_id, created_at, id);
CREATE INDEX signals_unclaimed ON taskloom.signals USING btree (tenant_id, name, task_id, created_at) WHERE (taken_by IS NULL);
CREATE INDEX task_files_by_artifact ON taskloom.task_files USING btree (artifact_id, session_id);
CREATE INDEX task_files_by_session ON taskloom.task_files USING btree (session_id, tenant_id);
CREATE INDEX tasks_answered_turns ON taskloom.tasks USING btree (session_id, tenant_id, ended_at) WHERE (((state)::text = 'complete'::text) AND is_turn);
CREATE INDEX tasks_backlog ON taskloom.tasks USING btree (lane, precedence, rank, created_at) WHERE ((state)::text = 'ready'::text);
CREATE INDEX tasks_blocked ON taskloom.tasks USING btree (session_id, tenant_id, parent_id, precedence, created_at) WHERE ((state)::text = 'blocked'::text);
CREATE INDEX tasks_blocked_turns ON taskloom.tasks USING btree (session_id, tenant_id, created_at) WHERE (((state)::text = 'blocked'::text) AND is_turn);
CREATE INDEX tasks_by_agent ON taskloom.tasks USING btree (agent, tenant_id, created_at, id);
CREATE INDEX tasks_by_parent ON taskloom.tasks USING btree (parent_id, tenant_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tasks_by_root ON taskloom.tasks USING btree (root_id, tenant_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tasks_by_session ON taskloom.tasks USING btree (session_id, tenant_id, created_at, id);
CREATE INDEX tasks_by_state ON taskloom.tasks USING btree (state, tenant_id, created_at, id) WHERE ((state)::text <> 'complete'::text);
CREATE INDEX tasks_deadlines ON taskloom.tasks USING btree (deadline_at) WHERE (deadline_at IS NOT NULL);
CREATE INDEX tasks_ended_roots ON taskloom.tasks USING btree (ended_at) WHERE ((ended_at IS NOT NULL) AND (parent_id IS NULL));
CREATE INDEX tasks_newest ON taskloom.tasks USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX tasks_one_turn_at_a_time ON taskloom.tasks USING btree (tenant_id, session_id) WHERE (is_turn AND ((state)::text = ANY ((ARRAY['ready'::character varying, 'admitted'::character varying, 'running'::character varying, 'waiting'::character varying, 'paused'::character varying])::text[])));
CREATE INDEX tasks_to_wake ON taskloom.tasks USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX tasks_turns ON taskloom.tasks USING btree (session_id, tenant_id, started_at) WHERE is_turn;
CREATE INDEX tasks_under_way ON taskloom.tasks USING btree (session_id, tenant_id) WHERE (unsettled AND ((state)::text <> 'blocked'::text));
CREATE INDEX tasks_unsettled ON taskloom.tasks USING btree (session_id, tenant_id) WHERE unsettled;
CREATE INDEX webhooks_due ON taskloom.webhooks USING btree (receiver, next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX webhooks_newest ON taskloom.webhooks USING btree (tenant_id, created_at, id);
CREATE INDEX webhooks_pending ON taskloom.webhooks USING btree (session_id, tenant_id) WHERE ((status)::text = 'pending'::text);
ALTER TABLE ONLY taskloom.artifacts
    ADD CONSTRAINT artifacts_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY taskloom.task_files
    ADD CONSTRAINT task_files_artifact_id_fkey FOREIGN KEY (artifact_id) REFERENCES taskloom.artifacts(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.task_files
    ADD CONSTRAINT task_files_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
