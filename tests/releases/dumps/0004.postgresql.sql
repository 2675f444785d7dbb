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
CREATE TABLE taskloom.artifacts (
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    gate_id character varying COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    type character varying NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    content bytea NOT NULL,
    created_at double precision NOT NULL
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
CREATE TABLE taskloom.summaries (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying NOT NULL COLLATE pg_catalog."C",
    summary json NOT NULL,
    through double precision NOT NULL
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
INSERT INTO taskloom.api_keys VALUES ('69f734175db0', 'acme', '2aa19e89ed17fc64b741cbd42aa02247b18b39f128451349409e37828af8bcc1', NULL, '["*"]', 1798281706.188371, NULL);
INSERT INTO taskloom.artifacts VALUES ('e9b76516-edca-4821-ac1a-72952cdc116a', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281706.652405);
INSERT INTO taskloom.artifacts VALUES ('d590306e-7074-47c0-848c-1d0d06ddeace', '85606635-e810-4a74-99ba-881e87ad1aeb', 'acme', '85606635-e810-4a74-99ba-881e87ad1aeb', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281706.7893467);
INSERT INTO taskloom.artifacts VALUES ('c039883c-7f31-4f57-8b65-7b9fa7d8965c', 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', 'acme', 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281706.9014747);
INSERT INTO taskloom.artifacts VALUES ('3c2da0c7-9e10-4198-ac9c-0dd0111dd504', 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', 'acme', 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281707.135657);
INSERT INTO taskloom.artifacts VALUES ('7d5a019a-e051-4d99-a134-8a6774134eed', 'c80cd5e6-f528-4193-9d16-ea03ed78966b', 'acme', 'c80cd5e6-f528-4193-9d16-ea03ed78966b', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281707.2493317);
INSERT INTO taskloom.artifacts VALUES ('59c5d553-2bb1-48ab-8673-ce990bb6888a', '0267cc0a-4bed-4249-b52b-a54674343d7b', 'acme', '0f3a7065-ae57-4284-8f49-28802bc49755', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281707.5478935);
INSERT INTO taskloom.artifacts VALUES ('2334c213-fa1a-4cad-aea7-579882caba67', '5eaef0a8-96d2-4592-ba58-ab79f4241f14', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798281708.3031557);
INSERT INTO taskloom.inbox VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 'steering:b400b18125fc49059d7abefacffa8056', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798281708.095514);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281706.475399);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":96.8}', 1798281706.572161);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":17.4,"prompt":[{"role":"user","content":"complete"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281706.6368957);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":15.0,"retries":0,"cached":false,"artifacts":[{"id":"e9b76516-edca-4821-ac1a-72952cdc116a","name":"file.txt","type":"text/plain","size":4}]}', 1798281706.6661873);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798281706.67962);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":218.1,"stats":{"messages":5}}', 1798281706.69351);
INSERT INTO taskloom.journal VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281706.740619);
INSERT INTO taskloom.journal VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":24.2}', 1798281706.764866);
INSERT INTO taskloom.journal VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[{"role":"user","content":"failed"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281706.7840428);
INSERT INTO taskloom.journal VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.9,"retries":0,"cached":false,"artifacts":[{"id":"d590306e-7074-47c0-848c-1d0d06ddeace","name":"file.txt","type":"text/plain","size":4}]}', 1798281706.7932591);
INSERT INTO taskloom.journal VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":58.0,"stats":null}', 1798281706.798604);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281706.8640718);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":12.1}', 1798281706.876203);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":8.7,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281706.8983042);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.0,"retries":0,"cached":false,"artifacts":[{"id":"c039883c-7f31-4f57-8b65-7b9fa7d8965c","name":"file.txt","type":"text/plain","size":4}]}', 1798281706.9065855);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798281706.9561286);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"3499b59c-bd73-4ef6-b10d-8937e3a5a3e6"}', 1798281706.976073);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798281707.002722);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798281707.064855);
INSERT INTO taskloom.journal VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":200.8,"stats":null}', 1798281707.064855);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.099712);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":12.7}', 1798281707.112432);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.8,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281707.1280081);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":7.1,"retries":0,"cached":false,"artifacts":[{"id":"3c2da0c7-9e10-4198-ac9c-0dd0111dd504","name":"file.txt","type":"text/plain","size":4}]}', 1798281707.1409183);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.0,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798281707.161652);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"026198ce-028e-40e9-ac54-3eabcd5ae967"}', 1798281707.184617);
INSERT INTO taskloom.journal VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798281707.19447);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.21239);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.3760738);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.575244);
INSERT INTO taskloom.journal VALUES ('828c41bc-b855-42df-a004-7fac1b786c3b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.825643);
INSERT INTO taskloom.journal VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281708.0528939);
INSERT INTO taskloom.journal VALUES ('b59b30bc-638d-4a68-8285-c2815a6cfcd3', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281708.39463);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":7.7}', 1798281707.220118);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":11.0,"prompt":[{"role":"user","content":"asking"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281707.2452624);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":17.5,"retries":0,"cached":false,"artifacts":[{"id":"7d5a019a-e051-4d99-a134-8a6774134eed","name":"file.txt","type":"text/plain","size":4}]}', 1798281707.2621472);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":11.0,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798281707.2961328);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798281707.316499);
INSERT INTO taskloom.journal VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798281707.33396);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":21.8}', 1798281707.39791);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":14.1,"prompt":[{"role":"user","content":"parent"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281707.4193282);
INSERT INTO taskloom.journal VALUES ('0267cc0a-4bed-4249-b52b-a54674343d7b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.440394);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"0267cc0a-4bed-4249-b52b-a54674343d7b","agent":"lead","tool":null}', 1798281707.440394);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"0267cc0a-4bed-4249-b52b-a54674343d7b","status":"pending"}}', 1798281707.440394);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.8,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798281707.4854174);
INSERT INTO taskloom.journal VALUES ('0267cc0a-4bed-4249-b52b-a54674343d7b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":61.2}', 1798281707.501588);
INSERT INTO taskloom.journal VALUES ('0267cc0a-4bed-4249-b52b-a54674343d7b', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.3,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281707.5262506);
INSERT INTO taskloom.journal VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798281707.541724);
INSERT INTO taskloom.journal VALUES ('0267cc0a-4bed-4249-b52b-a54674343d7b', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":9.6,"retries":0,"cached":false,"artifacts":[{"id":"59c5d553-2bb1-48ab-8673-ce990bb6888a","name":"file.txt","type":"text/plain","size":4}]}', 1798281707.5499234);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":15.1}', 1798281707.590336);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":16.1,"prompt":[{"role":"user","content":"gated"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281707.6098638);
INSERT INTO taskloom.journal VALUES ('64548be5-d42e-447d-a5b8-55ab93d51fc0', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.654531);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"64548be5-d42e-447d-a5b8-55ab93d51fc0","agent":"lead","tool":null}', 1798281707.654531);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"64548be5-d42e-447d-a5b8-55ab93d51fc0","status":"pending"}}', 1798281707.654531);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":14.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}', 1798281707.7012115);
INSERT INTO taskloom.journal VALUES ('64548be5-d42e-447d-a5b8-55ab93d51fc0', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":65.1}', 1798281707.719598);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798281707.762738);
INSERT INTO taskloom.journal VALUES ('64548be5-d42e-447d-a5b8-55ab93d51fc0', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":16.9,"prompt":[{"role":"user","content":"quick"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281707.7678044);
INSERT INTO taskloom.journal VALUES ('64548be5-d42e-447d-a5b8-55ab93d51fc0', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":137.6,"stats":{"messages":3}}', 1798281707.792111);
INSERT INTO taskloom.journal VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 8, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"7b3b9210-6dea-4018-bb28-f0c00d074ab3","child_id":"64548be5-d42e-447d-a5b8-55ab93d51fc0"}', 1798281707.7921119);
INSERT INTO taskloom.journal VALUES ('828c41bc-b855-42df-a004-7fac1b786c3b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":24.8}', 1798281707.850407);
INSERT INTO taskloom.journal VALUES ('828c41bc-b855-42df-a004-7fac1b786c3b', 3, 'acme', 'model.queued', 'model:0/try.0.0/queued.0', '""', 1, '{"call_id":"fcf60801-e68b-4b72-993f-06a9f8cfc648","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}', 1798281707.8541496);
INSERT INTO taskloom.journal VALUES ('828c41bc-b855-42df-a004-7fac1b786c3b', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"provider"}', 1798281707.91778);
INSERT INTO taskloom.journal VALUES ('4cf1fe6e-e208-495c-85db-45c531f8cb48', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281707.980944);
INSERT INTO taskloom.journal VALUES ('4cf1fe6e-e208-495c-85db-45c531f8cb48', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":73.5}', 1798281708.054399);
INSERT INTO taskloom.journal VALUES ('4cf1fe6e-e208-495c-85db-45c531f8cb48', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":23.2,"prompt":[{"role":"user","content":"charging"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281708.0820541);
INSERT INTO taskloom.journal VALUES ('4cf1fe6e-e208-495c-85db-45c531f8cb48', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798281708.10491);
INSERT INTO taskloom.journal VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 2, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798281708.095514);
INSERT INTO taskloom.journal VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 3, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":113.3}', 1798281708.166231);
INSERT INTO taskloom.journal VALUES ('731f7aa5-3b87-4000-a462-6e49b2231d5e', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281708.230843);
INSERT INTO taskloom.journal VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 4, 'acme', 'inbox.read', 'inbox:0', '""', 1, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798281708.249265);
INSERT INTO taskloom.journal VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 5, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.8,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"sent":{"messages":[0,1],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}', 1798281708.270574);
INSERT INTO taskloom.journal VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 6, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":12.5,"retries":0,"cached":false,"artifacts":[{"id":"2334c213-fa1a-4cad-aea7-579882caba67","name":"file.txt","type":"text/plain","size":4}]}', 1798281708.3171833);
INSERT INTO taskloom.journal VALUES ('424f73bc-cc05-4173-b872-f5b0d6f734ac', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281708.378752);
INSERT INTO taskloom.journal VALUES ('b59b30bc-638d-4a68-8285-c2815a6cfcd3', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798281708.406843);
INSERT INTO taskloom.journal VALUES ('b59b30bc-638d-4a68-8285-c2815a6cfcd3', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798281708.406843);
INSERT INTO taskloom.journal VALUES ('1eef06b1-99b8-4958-9e14-940d79e382c7', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281708.462025);
INSERT INTO taskloom.journal VALUES ('95d5ea18-56eb-4f37-95f5-b8d863997e01', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798281708.500037);
INSERT INTO taskloom.kept_secrets VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 'acme', '\x67414141414142724c356e7169686a416d537a396772763848575a543449497134325430594964317470585f466b45677246483135307673754873596a6942706a58546f704f4a5a39384f395736796b64714f6666786568414949584b4a6f587635426f63614f6d65416948347531636b4c3351386c413d', 1798886506.798604);
INSERT INTO taskloom.patches VALUES ('7b3b9210-6dea-4018-bb28-f0c00d074ab3', '64548be5-d42e-447d-a5b8-55ab93d51fc0', 'acme', 'a47d1614-4519-4b62-a1b8-e2070a49f1cb', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798281707.654531, 1798281707.7921119, NULL);
INSERT INTO taskloom.questions VALUES ('3499b59c-bd73-4ef6-b10d-8937e3a5a3e6', 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', 'acme', 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798281706.976073, NULL);
INSERT INTO taskloom.questions VALUES ('026198ce-028e-40e9-ac54-3eabcd5ae967', 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', 'acme', 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798281707.184617, NULL);
INSERT INTO taskloom.questions VALUES ('7953a4b6-83f1-4618-92e6-e0f91008a93e', 'c80cd5e6-f528-4193-9d16-ea03ed78966b', 'acme', 'c80cd5e6-f528-4193-9d16-ea03ed78966b', 'c80cd5e6-f528-4193-9d16-ea03ed78966b', 'pending', 'rt_dXMyIzmbZjQVPF6peWVG_P6n-EHxzj_z', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}', NULL, 1798281707.316499, NULL);
INSERT INTO taskloom.queued_model_calls VALUES ('fcf60801-e68b-4b72-993f-06a9f8cfc648', '828c41bc-b855-42df-a004-7fac1b786c3b', 'acme', '828c41bc-b855-42df-a004-7fac1b786c3b', 'model:0', 'gathering', '{"address":"http://127.0.0.1:35657/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}', NULL, 3877, 1798281727.8541496, 30, NULL, '{"calls":1,"tokens":2142}', 1798281707.8541496, NULL, '\x67414141414142724c356e7245446464694e494671506b78447a6b6a4b74524d562d32656d353734734a4550466856446a7a5a626c674e69704b6251384636444c6e78757737496b4f2d45763637386a6d49706b676c326d4139334f4c51786f6335347939356b6e6d383374676438596c766f615572374847686271476244365576705f6f573258734b6755574b466e5074663062433462786c6d4d4333434138396647542d426a635a4b546d344f707134507943794a617a574d4830304d6a4b727977546e51373761312d704a6852376b586e556d6d356d7964684b697161546a383674554c6251476c7653595a78744e755a486a57455a474e2d6353776b30454d2d4f4574333069516c4d7531446962775a6648315875306e31674259523350633142305a6a4f723436464f71676d37646e6b33434a447947336675412d754353526c5970434a5a683050434d566479494a714d4f6236625547666661566266665a6c795a694b57796b71536b334f6b514f496a327844615445394e6f7147794e41516b476d70714a4479366c684839753830394348375351333858466d7a39763030627136564644785f3572726b374f4d6a68724d545a44396a4b6e7158414f5438474e58326e324367476c6e684b4b3463497347395858373838414f5972474954706830433368434b6f2d64412d5059794c436b504c6b4866664b7a77636d5365617631636c6f355968462d77394c465f74733855613266306965456e536c6e6267346b4569374b4c466d62494c585f7a71453057467654724368657567766e50514b546a6e69565564556657774d6635776a31344e6f624d392d51766f4f33773837617044436d6c4656737a337342664f4c537573354e714d4555446455474e7569316258444c735257414a47716f5a774d32746438385f6670705f47666a354459674159376576567273414246426f573972344b4c314c492d67754e4c475274696b41523439504242725261426e4b75633334534367677a315f496b667a4e53386d6c48496e42447533445550324150746c62573979576d596a436633386c4b34335955344f36553035566758687a6b4b4e7a5f586b656c644a32385a567249554644655f496434667a344b46627557657933465850394778714b782d69594b78756a4a5035486e3448556f79344631313572366452425067487852624a3355525a4451372d3368756a576e524a6e6a416c3751686254696e43594d467149636b6b39724b374461576a70492d6d5531514554485a52733767625a307a596e5a5238424b3052585662735a465131313839526247724f7378594c6659554e686e536a765779334c49773365476a6b70484946345f7874783539304d4c556e646a58354d48567a5544617a7359304c4f316e3742527541414e4368306341317a4e7a3268364646333965686434577673307a7132596c6163384245504c51664158376b6a43545478372d6d6a49476830774f38434c6651336250744e35376b4f33785159343731306d6b396e31356d4a4670444543765a47685f7a556d5248353867595a54595a6f6b4d367834715536356c6d6650643732737533326b4c58715537336d534d63475173526a5244782d36726d495878617671336b6c7343354d574d4d63335f386e437937332d47376e5562346675593247733059484c50755f6865342d4c456c72377064504e3749636a3451576a3546494f6d36426e77464e716d6b4b7548555869324e326a626f7552754145626b37524b6a45523563495034733479536553754652736b65534e4750765f73795f6a6a43414e6c524d306551526f61786548725f7867777345453530653555684253716f793675344961724b595a645771335f473969344c38616157655f5075583551685343796f572d7178356271594c7278744c52322d62447277316f3161435f506b365f497335385f326f3074626248665661383976657166444f675830713365496b4b4c4f4d6a7a6a31747230695739374f6e785635345553344e32534d7a43793851722d4a4a363341476b63325a35453964354162635539346d386d3550536e325f4745627a646b36676d4d5a5854437863755170726653686b725f50397a526a346458516a5a4e7752547849704e4830642d4e7477576d696f5450394837315a766451794355675f382d696b33556e5f58755867437a56615970676b7972486457377950394f776130516a6a6e');
INSERT INTO taskloom.schedules VALUES ('43250dd2-eb85-467e-b6bc-46429970f818', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798281708.448129);
INSERT INTO taskloom.taskloom_version VALUES ('0004');
INSERT INTO taskloom.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798281706.475399, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"e9b76516-edca-4821-ac1a-72952cdc116a","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798281706.475399, 1798281706.475399, 1798281706.540657, 1798281706.572161, NULL, NULL, NULL, 1798281706.69351, NULL);
INSERT INTO taskloom.tasks VALUES ('85606635-e810-4a74-99ba-881e87ad1aeb', 'acme', '85606635-e810-4a74-99ba-881e87ad1aeb', NULL, NULL, '85606635-e810-4a74-99ba-881e87ad1aeb', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798281706.740619, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"d590306e-7074-47c0-848c-1d0d06ddeace","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798281706.740619, 1798281706.740619, 1798281706.76402, 1798281706.764866, NULL, NULL, NULL, 1798281706.798604, NULL);
INSERT INTO taskloom.tasks VALUES ('e3673e9e-49a7-4ee4-a97f-aba2368ef756', 'acme', 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', NULL, NULL, 'e3673e9e-49a7-4ee4-a97f-aba2368ef756', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798281706.8640718, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:2', 9, 0, 0, 0, 1, 0, 0.062133073806762695, 'cancelled', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"c039883c-7f31-4f57-8b65-7b9fa7d8965c","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798281706.8640718, 1798281706.8640718, 1798281706.873283, 1798281706.876203, NULL, NULL, NULL, 1798281707.064855, NULL);
INSERT INTO taskloom.tasks VALUES ('ac256df0-847e-45e5-a4fd-7088d3b40bd1', 'acme', 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', NULL, NULL, 'ac256df0-847e-45e5-a4fd-7088d3b40bd1', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798281707.099712, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"026198ce-028e-40e9-ac54-3eabcd5ae967","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}', NULL, NULL, '\x67414141414142724c356e7233306e4869667878454c4a4e4964446f727149306374506f4762374a4647346e38354b51724636554f6370714b46516a5375707371694a62654c55735854504d6a65344442754c796e4c45367732714d3771463965444c706435492d54416763567532745556614f2d4e593d', 1798281707.099712, 1798281707.099712, 1798281707.109425, 1798281707.112432, 1798281707.19447, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('c80cd5e6-f528-4193-9d16-ea03ed78966b', 'acme', 'c80cd5e6-f528-4193-9d16-ea03ed78966b', NULL, NULL, 'c80cd5e6-f528-4193-9d16-ea03ed78966b', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798281707.21239, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_dXMyIzmbZjQVPF6peWVG_P6n-EHxzj_z"}', NULL, NULL, '\x67414141414142724c356e7247416978474559787a48544d64536549716b67427257665779476941436f4c5456366d52656c526f754b73684756556e454142616f6e694d71644371664c37733456754253745a7250723638465137326153485546657239554549736c57772d6c695252413345506f63773d', 1798281707.21239, 1798281707.21239, 1798281707.217649, 1798281707.220118, 1798281707.33396, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('0267cc0a-4bed-4249-b52b-a54674343d7b', 'acme', '0f3a7065-ae57-4284-8f49-28802bc49755', NULL, '0f3a7065-ae57-4284-8f49-28802bc49755', '0f3a7065-ae57-4284-8f49-28802bc49755', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798281707.3760738, 1, 1, 0, 0, '31ba12d2-8e92-445a-84db-2915872859aa', '31ba12d2-8e92-445a-84db-2915872859aa:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["0f3a7065-ae57-4284-8f49-28802bc49755"],"payers":["0f3a7065-ae57-4284-8f49-28802bc49755"],"cancelled_with":["0f3a7065-ae57-4284-8f49-28802bc49755"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e72793959624765584b6b337a4b3776557735436a41464b6234577251657451742d6d3170566e376444677372736334526c336f5044757866456653556545665f72674c4d344267383171515a695a6173745f33626f46676c4750394f7a3955784c6935345552793372715a773d', 1798281707.440394, 1798281707.440394, 1798281707.493779, 1798281707.501588, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('0f3a7065-ae57-4284-8f49-28802bc49755', 'acme', '0f3a7065-ae57-4284-8f49-28802bc49755', NULL, NULL, '0f3a7065-ae57-4284-8f49-28802bc49755', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798281707.3760738, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["0267cc0a-4bed-4249-b52b-a54674343d7b"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e72793959624765584b6b337a4b3776557735436a41464b6234577251657451742d6d3170566e376444677372736334526c336f5044757866456653556545665f72674c4d344267383171515a695a6173745f33626f46676c4750394f7a3955784c6935345552793372715a773d', 1798281707.3760738, 1798281707.3760738, 1798281707.396515, 1798281707.39791, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('a47d1614-4519-4b62-a1b8-e2070a49f1cb', 'acme', 'a47d1614-4519-4b62-a1b8-e2070a49f1cb', NULL, NULL, 'a47d1614-4519-4b62-a1b8-e2070a49f1cb', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798281707.575244, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["64548be5-d42e-447d-a5b8-55ab93d51fc0"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e72423239494d514b474d4f6b4a4f7059595130723056346a33473273726d506f72354168364b4a69717168665357594571424639413865475551797a6439302d773832726d756749384e4c43454f73767953455857796538365354596f3553385241646b323132372d425f593d', 1798281707.575244, 1798281707.575244, 1798281707.58943, 1798281707.590336, 1798281707.7921119, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('64548be5-d42e-447d-a5b8-55ab93d51fc0', 'acme', 'a47d1614-4519-4b62-a1b8-e2070a49f1cb', NULL, 'a47d1614-4519-4b62-a1b8-e2070a49f1cb', 'a47d1614-4519-4b62-a1b8-e2070a49f1cb', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798281707.575244, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["a47d1614-4519-4b62-a1b8-e2070a49f1cb"],"payers":["a47d1614-4519-4b62-a1b8-e2070a49f1cb"],"cancelled_with":["a47d1614-4519-4b62-a1b8-e2070a49f1cb"],"gate_id":"64548be5-d42e-447d-a5b8-55ab93d51fc0","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798281707.654531, 1798281707.654531, 1798281707.702259, 1798281707.719598, 1798281707.7921119, NULL, NULL, 1798281707.792111, NULL);
INSERT INTO taskloom.tasks VALUES ('828c41bc-b855-42df-a004-7fac1b786c3b', 'acme', '828c41bc-b855-42df-a004-7fac1b786c3b', NULL, NULL, '828c41bc-b855-42df-a004-7fac1b786c3b', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'waiting', true, NULL, 0, 1798281707.825643, 1, 1, 0, 0, NULL, '31ba12d2-8e92-445a-84db-2915872859aa:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"calls":["fcf60801-e68b-4b72-993f-06a9f8cfc648"]}', '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e7273715849544c35474f6554327a6b365a5144312d3478756f77695678556b41636c335838324c304f6c41797133594a7663302d65544b326f2d475f484a426575325731626259512d4f63385a377432657944337636476e48374d67626c344854524e4b4a4b4f30384976453d', 1798281707.825643, 1798281707.825643, 1798281707.848843, 1798281707.850407, NULL, NULL, NULL, NULL, '{"calls":1,"tokens":2142}');
INSERT INTO taskloom.tasks VALUES ('4cf1fe6e-e208-495c-85db-45c531f8cb48', 'acme', '4cf1fe6e-e208-495c-85db-45c531f8cb48', NULL, NULL, '4cf1fe6e-e208-495c-85db-45c531f8cb48', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798281707.980944, 1, 1, 0, 0, '31ba12d2-8e92-445a-84db-2915872859aa', '31ba12d2-8e92-445a-84db-2915872859aa:10', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e7241394a4a497138526f646e44415a74576c3062356a47626e6c4544366b793967306d6e4d6b4e38684245776d7036786e46324e464a517967554b62516c6d414458334f6452596a335642784a507150556e496f6b4774703370452d745f353367723472424e4b4b436d57303d', 1798281707.980944, 1798281707.980944, 1798281708.046149, 1798281708.054399, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('731f7aa5-3b87-4000-a462-6e49b2231d5e', 'acme', 'busy', NULL, NULL, '731f7aa5-3b87-4000-a462-6e49b2231d5e', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798281708.230843, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e734b756b4e4154687673353046367232395162375842424161556c547942725438417036654b476d464c384d6f53586932587469463851324e5739464e6c61395f733163664e72333665675a425163364e5967784b2d3042556e64467561354c676677714c746164392d61413d', 1798281708.230843, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('5eaef0a8-96d2-4592-ba58-ab79f4241f14', 'acme', 'busy', NULL, NULL, '5eaef0a8-96d2-4592-ba58-ab79f4241f14', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798281708.0528939, 1, 1, 0, 0, '31ba12d2-8e92-445a-84db-2915872859aa', '31ba12d2-8e92-445a-84db-2915872859aa:11', 6, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e736930686d4f4d4478526a44386434683857332d4a5f7449684d667044763465714e5262486d4b517576755a525f4d496941766c6d4b62304d78364875317a786e574933464b2d655f7759307231357877373345474b4c7176416651725453536f73525254612d67476b74593d', 1798281708.0528939, 1798281708.0528939, 1798281708.086736, 1798281708.166231, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('424f73bc-cc05-4173-b872-f5b0d6f734ac', 'acme', '424f73bc-cc05-4173-b872-f5b0d6f734ac', NULL, NULL, '424f73bc-cc05-4173-b872-f5b0d6f734ac', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798281708.378752, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e73546879353774726e6d66675933764e4b6975734e4c576e323256526b4b5a646f306f5a6173345a346a363050317a424932716f64665363535766585a6d326251334a7256496850524e715951305941495339623463423745386b424b3262684341305a31666b6155304a4d3d', 1798281708.378752, 1798281708.378752, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('1eef06b1-99b8-4958-9e14-940d79e382c7', 'acme', '1eef06b1-99b8-4958-9e14-940d79e382c7', NULL, NULL, '1eef06b1-99b8-4958-9e14-940d79e382c7', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798281708.462025, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e732d35515863755a446e316b7956553231646e4e43426d584f573561664d387246776e4c5f7a46616b706e455139456d4c675249346d49703757304b32714a67436d6b4e7930702d484c446151594f7876304a7531617630324a7438704d566958594a46526771515f7478453d', 1798281708.462025, 1798281708.462025, 1798281708.474932, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('95d5ea18-56eb-4f37-95f5-b8d863997e01', 'acme', '95d5ea18-56eb-4f37-95f5-b8d863997e01', NULL, NULL, '95d5ea18-56eb-4f37-95f5-b8d863997e01', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798281708.500037, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798281718.489003,"request_digest":"ad9373ed8546bb7c852677fd3b91ffc1","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c356e734e49785a6a304363737168374c305074586246577344614a443259427279756a46563352714c6a7438554d5567577466785439506e5969614e435070344d74777070315269784c4a2d485538427a78364d4f4f687549544c544231754e38726850672d77594c324c3752593d', 1798281708.500037, NULL, NULL, NULL, NULL, 1798281718.489003, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('b59b30bc-638d-4a68-8285-c2815a6cfcd3', 'acme', 'b59b30bc-638d-4a68-8285-c2815a6cfcd3', NULL, NULL, 'b59b30bc-638d-4a68-8285-c2815a6cfcd3', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798281708.39463, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null}', NULL, NULL, '\x67414141414142724c356e7363397a2d347a47326c376449525f314942784b334141304875317a6538565068566a74454d4d48314455476341446c343850723269425f695155496e66365430384f6f657a4977394430736f684a424645537868564433704d75662d6e575554724171486547394f7034733d', 1798281708.39463, 1798281708.39463, NULL, NULL, 1798281708.406843, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.workers VALUES ('31ba12d2-8e92-445a-84db-2915872859aa', 'loom', '["default"]', 200, 1798281706.106793, 1798281721.106793);
ALTER TABLE ONLY taskloom.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY taskloom.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY taskloom.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (tenant_id, session_id, user_id);
ALTER TABLE ONLY taskloom.taskloom_version
    ADD CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY taskloom.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX artifacts_by_session ON taskloom.artifacts USING btree (session_id, tenant_id, created_at);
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
ALTER TABLE ONLY taskloom.notices
    ADD CONSTRAINT notices_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.patches
    ADD CONSTRAINT patches_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.questions
    ADD CONSTRAINT questions_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY taskloom.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES taskloom.tasks(id) ON DELETE CASCADE;
