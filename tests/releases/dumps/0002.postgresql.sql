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
INSERT INTO taskloom.api_keys VALUES ('05a5c9a7104a', 'acme', '63cef3d84eedeee62c21adb72eeabba4664f39d70711017139e1bc8b9a56b973', NULL, '["*"]', 1798215133.047926, NULL);
INSERT INTO taskloom.artifacts VALUES ('9e20837f-3a7b-4efa-8c84-31f2b0e0d3a9', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.389096);
INSERT INTO taskloom.artifacts VALUES ('39c1ae37-2526-40d4-9e6d-5fea41ac367d', 'ba9c1b93-4106-411d-a02f-9e83bcfefddd', 'acme', 'ba9c1b93-4106-411d-a02f-9e83bcfefddd', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.45778);
INSERT INTO taskloom.artifacts VALUES ('33802762-ac09-4739-9ca8-10f46fb5de6c', '72776836-9f11-4021-b78f-4677f91c3950', 'acme', '72776836-9f11-4021-b78f-4677f91c3950', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.525501);
INSERT INTO taskloom.artifacts VALUES ('6522fa55-80d3-4757-9fa0-5f053308de41', 'a84da530-6243-443a-8dce-15f0ddeab470', 'acme', 'a84da530-6243-443a-8dce-15f0ddeab470', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.606245);
INSERT INTO taskloom.artifacts VALUES ('fe49ffc9-5541-4353-aa9a-e4ce90b373e1', 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 'acme', 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.676982);
INSERT INTO taskloom.artifacts VALUES ('3424e5d6-2645-4040-989e-a5b92bfca224', 'e4e6da8b-1b04-4acd-a15f-c36569da8a24', 'acme', '40405dc3-ed2b-415c-90a5-07189c28c53b', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.794739);
INSERT INTO taskloom.artifacts VALUES ('56ba7e86-7d9d-4b43-84c1-662371be744d', '09d91e89-6e2f-4738-be11-ebf57452795c', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798215133.979075);
INSERT INTO taskloom.inbox VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 'steering:d48c783cd246426182020f8b8e5efc3c', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798215133.910472);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.320653);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":43.8}', 1798215133.364456);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.4,"prompt":[{"role":"user","content":"complete"}]}', 1798215133.383101);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.4,"retries":0,"cached":false,"artifacts":[{"id":"9e20837f-3a7b-4efa-8c84-31f2b0e0d3a9","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.393757);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.4,"prompt":[]}', 1798215133.399514);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":81.7,"stats":{"messages":5}}', 1798215133.402312);
INSERT INTO taskloom.journal VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.429506);
INSERT INTO taskloom.journal VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":17.0}', 1798215133.446492);
INSERT INTO taskloom.journal VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[{"role":"user","content":"failed"}]}', 1798215133.453742);
INSERT INTO taskloom.journal VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.4,"retries":0,"cached":false,"artifacts":[{"id":"39c1ae37-2526-40d4-9e6d-5fea41ac367d","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.459887);
INSERT INTO taskloom.journal VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":33.2,"stats":null}', 1798215133.462674);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.4930859);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":19.5}', 1798215133.512553);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"approval"}]}', 1798215133.521324);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.2,"retries":0,"cached":false,"artifacts":[{"id":"33802762-ac09-4739-9ca8-10f46fb5de6c","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.52937);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.9,"prompt":[]}', 1798215133.53463);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"b03fbc8e-4d5e-44fe-9989-96413d7a9171"}', 1798215133.539774);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798215133.547404);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798215133.567295);
INSERT INTO taskloom.journal VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":74.2,"stats":null}', 1798215133.567295);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.580488);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":10.1}', 1798215133.590564);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"approval"}]}', 1798215133.599262);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":6.6,"retries":0,"cached":false,"artifacts":[{"id":"6522fa55-80d3-4757-9fa0-5f053308de41","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.610687);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.7,"prompt":[]}', 1798215133.618613);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"2f883dc9-c69d-4dae-8beb-694cdf2099b5"}', 1798215133.625154);
INSERT INTO taskloom.journal VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798215133.63014);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.650631);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":10.6}', 1798215133.661232);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"asking"}]}', 1798215133.67207);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":6.7,"retries":0,"cached":false,"artifacts":[{"id":"fe49ffc9-5541-4353-aa9a-e4ce90b373e1","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.682169);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.716933);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.9,"prompt":[]}', 1798215133.690955);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798215133.697378);
INSERT INTO taskloom.journal VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798215133.706038);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":10.3}', 1798215133.727215);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.4,"prompt":[{"role":"user","content":"parent"}]}', 1798215133.738702);
INSERT INTO taskloom.journal VALUES ('e4e6da8b-1b04-4acd-a15f-c36569da8a24', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.745058);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"e4e6da8b-1b04-4acd-a15f-c36569da8a24","agent":"lead","tool":null}', 1798215133.745058);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"e4e6da8b-1b04-4acd-a15f-c36569da8a24","status":"pending"}}', 1798215133.745058);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.2,"prompt":[]}', 1798215133.763358);
INSERT INTO taskloom.journal VALUES ('e4e6da8b-1b04-4acd-a15f-c36569da8a24', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":24.3}', 1798215133.769362);
INSERT INTO taskloom.journal VALUES ('e4e6da8b-1b04-4acd-a15f-c36569da8a24', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[{"role":"user","content":"running"}]}', 1798215133.781272);
INSERT INTO taskloom.journal VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798215133.786505);
INSERT INTO taskloom.journal VALUES ('e4e6da8b-1b04-4acd-a15f-c36569da8a24', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":15.3,"retries":0,"cached":false,"artifacts":[{"id":"3424e5d6-2645-4040-989e-a5b92bfca224","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.802037);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":12.2}', 1798215133.814099);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.9,"prompt":[{"role":"user","content":"gated"}]}', 1798215133.833495);
INSERT INTO taskloom.journal VALUES ('19484b5d-6361-442e-acfb-b3701e425138', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.839493);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"19484b5d-6361-442e-acfb-b3701e425138","agent":"lead","tool":null}', 1798215133.839493);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"19484b5d-6361-442e-acfb-b3701e425138","status":"pending"}}', 1798215133.839493);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.8,"prompt":[]}', 1798215133.850606);
INSERT INTO taskloom.journal VALUES ('19484b5d-6361-442e-acfb-b3701e425138', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":15.8}', 1798215133.855298);
INSERT INTO taskloom.journal VALUES ('19484b5d-6361-442e-acfb-b3701e425138', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"quick"}]}', 1798215133.867133);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798215133.874565);
INSERT INTO taskloom.journal VALUES ('19484b5d-6361-442e-acfb-b3701e425138', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":37.6,"stats":{"messages":3}}', 1798215133.877105);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 8, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"70337b17-ff4b-47fc-aefe-61db1f816f10","child_id":"19484b5d-6361-442e-acfb-b3701e425138"}', 1798215133.877106);
INSERT INTO taskloom.journal VALUES ('e757c3ce-b172-4449-b923-277573d9cf09', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":12.1}', 1798215133.902537);
INSERT INTO taskloom.journal VALUES ('e757c3ce-b172-4449-b923-277573d9cf09', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.0,"prompt":[{"role":"user","content":"charging"}]}', 1798215133.918945);
INSERT INTO taskloom.journal VALUES ('e757c3ce-b172-4449-b923-277573d9cf09', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798215133.925375);
INSERT INTO taskloom.journal VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.801933);
INSERT INTO taskloom.journal VALUES ('e757c3ce-b172-4449-b923-277573d9cf09', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.890451);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 2, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798215133.910472);
INSERT INTO taskloom.journal VALUES ('d6f8b528-f3da-4434-859b-34ebf0f2a1cd', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.933382);
INSERT INTO taskloom.journal VALUES ('bebb7a39-bdb4-4262-87d8-f5e42161de04', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215134.005063);
INSERT INTO taskloom.journal VALUES ('df27b901-d3b8-49e0-ab89-a4449fc34e80', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798215134.021999);
INSERT INTO taskloom.journal VALUES ('df27b901-d3b8-49e0-ab89-a4449fc34e80', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798215134.021999);
INSERT INTO taskloom.journal VALUES ('d99490c3-5b53-451b-81c2-6f2525cddb3d', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215134.0409648);
INSERT INTO taskloom.journal VALUES ('66f0e659-f71f-494d-abbd-f200fa6ab690', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215134.054515);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215133.89951);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 3, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":40.9}', 1798215133.940385);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 4, 'acme', 'inbox.read', 'inbox:0', '""', 1, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798215133.955335);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 5, 'acme', 'memory.recalled', 'model:0/memory', '""', 1, '{"summary":"","turns":[]}', 1798215133.966108);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 6, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.0,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}]}', 1798215133.97407);
INSERT INTO taskloom.journal VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 7, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.0,"retries":0,"cached":false,"artifacts":[{"id":"56ba7e86-7d9d-4b43-84c1-662371be744d","name":"file.txt","type":"text/plain","size":4}]}', 1798215133.983533);
INSERT INTO taskloom.journal VALUES ('df27b901-d3b8-49e0-ab89-a4449fc34e80', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798215134.0134199);
INSERT INTO taskloom.kept_secrets VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 'acme', '\x67414141414142724c705864583463367832614d347637315a36416a453954556f664a594d4d6b446877333837654b432d30534348506a4b625a393556354a4e436c33325341617439795f6f4e5851426b6948486e78362d5f664354743263332d2d53326f366c6c6d7963704664567a326868636e77553d', 1798819933.462674);
INSERT INTO taskloom.patches VALUES ('70337b17-ff4b-47fc-aefe-61db1f816f10', '19484b5d-6361-442e-acfb-b3701e425138', 'acme', 'ceb81326-8bb8-4a14-8d38-633a60cfb8b7', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798215133.839493, 1798215133.877106, NULL);
INSERT INTO taskloom.questions VALUES ('b03fbc8e-4d5e-44fe-9989-96413d7a9171', '72776836-9f11-4021-b78f-4677f91c3950', 'acme', '72776836-9f11-4021-b78f-4677f91c3950', '72776836-9f11-4021-b78f-4677f91c3950', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798215133.539774, NULL);
INSERT INTO taskloom.questions VALUES ('2f883dc9-c69d-4dae-8beb-694cdf2099b5', 'a84da530-6243-443a-8dce-15f0ddeab470', 'acme', 'a84da530-6243-443a-8dce-15f0ddeab470', 'a84da530-6243-443a-8dce-15f0ddeab470', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798215133.625154, NULL);
INSERT INTO taskloom.questions VALUES ('d7d2b832-a854-4cb9-a90d-c0c8ed0679c6', 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 'acme', 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 'pending', 'rt_fICnAT5soKyJm4TCXv7aJP-QiCPWvfYI', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}', NULL, 1798215133.697378, NULL);
INSERT INTO taskloom.schedules VALUES ('8db3f981-2e9c-4093-992c-75d4bddafddb', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798215134.030628);
INSERT INTO taskloom.taskloom_version VALUES ('0002');
INSERT INTO taskloom.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798215133.320653, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"9e20837f-3a7b-4efa-8c84-31f2b0e0d3a9","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798215133.320653, 1798215133.320653, 1798215133.338797, 1798215133.364456, NULL, NULL, NULL, 1798215133.402312);
INSERT INTO taskloom.tasks VALUES ('ba9c1b93-4106-411d-a02f-9e83bcfefddd', 'acme', 'ba9c1b93-4106-411d-a02f-9e83bcfefddd', NULL, NULL, 'ba9c1b93-4106-411d-a02f-9e83bcfefddd', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798215133.429506, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"39c1ae37-2526-40d4-9e6d-5fea41ac367d","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798215133.429506, 1798215133.429506, 1798215133.444879, 1798215133.446492, NULL, NULL, NULL, 1798215133.462674);
INSERT INTO taskloom.tasks VALUES ('72776836-9f11-4021-b78f-4677f91c3950', 'acme', '72776836-9f11-4021-b78f-4677f91c3950', NULL, NULL, '72776836-9f11-4021-b78f-4677f91c3950', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798215133.4930859, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:2', 9, 0, 0, 0, 1, 0, 0.019891023635864258, 'cancelled', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"33802762-ac09-4739-9ca8-10f46fb5de6c","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798215133.4930859, 1798215133.4930859, 1798215133.51066, 1798215133.512553, NULL, NULL, NULL, 1798215133.567295);
INSERT INTO taskloom.tasks VALUES ('a84da530-6243-443a-8dce-15f0ddeab470', 'acme', 'a84da530-6243-443a-8dce-15f0ddeab470', NULL, NULL, 'a84da530-6243-443a-8dce-15f0ddeab470', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798215133.580488, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"2f883dc9-c69d-4dae-8beb-694cdf2099b5","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}', NULL, NULL, '\x67414141414142724c70586432697132537943364b717a6553304f354432767349734c6f7159386854315772566e734f625f6d396b524b4c7858727551777741745656464b396452414b2d5a4e664e6d7836583657675266336a66347a515658507247726f4b62516d6a6f452d486c4e71624b4d7438493d', 1798215133.580488, 1798215133.580488, 1798215133.588338, 1798215133.590564, 1798215133.63014, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('09d91e89-6e2f-4738-be11-ebf57452795c', 'acme', 'busy', NULL, NULL, '09d91e89-6e2f-4738-be11-ebf57452795c', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798215133.89951, 1, 1, 0, 0, '51871da1-1aaa-4992-b6ef-0950015570b2', '51871da1-1aaa-4992-b6ef-0950015570b2:10', 7, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"running","remembers":true}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c70586450456c62706b77414d71497734447554636c696b5546784e4166667853666a6c612d4f5f666144666d43494466704b6f326455327063417466465f7532507a3463476f4e6d484332504d59546a4d3538546355342d68634a345f4a31336261554e4544706b756f4a6d54773d', 1798215133.89951, 1798215133.89951, 1798215133.910745, 1798215133.940385, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 'acme', 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', NULL, NULL, 'c2811855-cbb8-4d00-a4d8-0c759f48f7e5', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798215133.650631, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_fICnAT5soKyJm4TCXv7aJP-QiCPWvfYI"}', NULL, NULL, '\x67414141414142724c7058644b6b304e657959646d3547306c3065736269576378785431315655536936424e7651563954484c614269756931744e727a4e466d42505655664d516c36443738333532674d78785257333149743737576455726964787461596b734f366d3630434d6848514279675a50383d', 1798215133.650631, 1798215133.650631, 1798215133.658877, 1798215133.661232, 1798215133.706038, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('df27b901-d3b8-49e0-ab89-a4449fc34e80', 'acme', 'df27b901-d3b8-49e0-ab89-a4449fc34e80', NULL, NULL, 'df27b901-d3b8-49e0-ab89-a4449fc34e80', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798215134.0134199, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null}', NULL, NULL, '\x67414141414142724c70586557696e31683150646a546243444e4b33734d2d70776852426c5536514a594b47755265524b324d675137577953527a724636505a45656850674546734e4f784a5677456e4649714f735452692d3764494e4e34634b464b367537452d6c5543615747494d65584b6a74446b3d', 1798215134.0134199, 1798215134.0134199, NULL, NULL, 1798215134.021999, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('40405dc3-ed2b-415c-90a5-07189c28c53b', 'acme', '40405dc3-ed2b-415c-90a5-07189c28c53b', NULL, NULL, '40405dc3-ed2b-415c-90a5-07189c28c53b', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798215133.716933, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}', '{"children":[{"task_ids":["e4e6da8b-1b04-4acd-a15f-c36569da8a24"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c705864796c3735697436464543496a4d79344948364c757270674a5564507439657a657352554a4e694a5a6c3671682d654d355a616e3977622d5265676538467837614e4c4c7956335f5652745261526d376f53566a425a4d545373336878364a3432646f38626d3249744744303d', 1798215133.716933, 1798215133.716933, 1798215133.724436, 1798215133.727215, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 'acme', 'ceb81326-8bb8-4a14-8d38-633a60cfb8b7', NULL, NULL, 'ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798215133.801933, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}', '{"children":[{"task_ids":["19484b5d-6361-442e-acfb-b3701e425138"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c70586435714f454837324c5a6e684454454d6647456b48684f6e78466f785368722d48615a69454f7a723972475f727942586176702d4e534b7444532d4e7766475251504931384532644572644b7876766b6544534254354b396f7077723856594a2d3659356f79773047556d773d', 1798215133.801933, 1798215133.801933, 1798215133.811391, 1798215133.814099, 1798215133.877106, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('19484b5d-6361-442e-acfb-b3701e425138', 'acme', 'ceb81326-8bb8-4a14-8d38-633a60cfb8b7', NULL, 'ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 'ceb81326-8bb8-4a14-8d38-633a60cfb8b7', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798215133.801933, 1, 1, 0, 0, NULL, '51871da1-1aaa-4992-b6ef-0950015570b2:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["ceb81326-8bb8-4a14-8d38-633a60cfb8b7"],"payers":["ceb81326-8bb8-4a14-8d38-633a60cfb8b7"],"cancelled_with":["ceb81326-8bb8-4a14-8d38-633a60cfb8b7"],"gate_id":"19484b5d-6361-442e-acfb-b3701e425138","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798215133.839493, 1798215133.839493, 1798215133.852095, 1798215133.855298, 1798215133.877106, NULL, NULL, 1798215133.877105);
INSERT INTO taskloom.tasks VALUES ('e4e6da8b-1b04-4acd-a15f-c36569da8a24', 'acme', '40405dc3-ed2b-415c-90a5-07189c28c53b', NULL, '40405dc3-ed2b-415c-90a5-07189c28c53b', '40405dc3-ed2b-415c-90a5-07189c28c53b', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798215133.716933, 1, 1, 0, 0, '51871da1-1aaa-4992-b6ef-0950015570b2', '51871da1-1aaa-4992-b6ef-0950015570b2:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["40405dc3-ed2b-415c-90a5-07189c28c53b"],"payers":["40405dc3-ed2b-415c-90a5-07189c28c53b"],"cancelled_with":["40405dc3-ed2b-415c-90a5-07189c28c53b"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c705864796c3735697436464543496a4d79344948364c757270674a5564507439657a657352554a4e694a5a6c3671682d654d355a616e3977622d5265676538467837614e4c4c7956335f5652745261526d376f53566a425a4d545373336878364a3432646f38626d3249744744303d', 1798215133.745058, 1798215133.745058, 1798215133.76604, 1798215133.769362, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('e757c3ce-b172-4449-b923-277573d9cf09', 'acme', 'e757c3ce-b172-4449-b923-277573d9cf09', NULL, NULL, 'e757c3ce-b172-4449-b923-277573d9cf09', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798215133.890451, 1, 1, 0, 0, '51871da1-1aaa-4992-b6ef-0950015570b2', '51871da1-1aaa-4992-b6ef-0950015570b2:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c70586438364a42676c526f754468646a3051716a4f7a4f6f746a7474664d537754316342314b426d776836486549704a4a566d466d4445387a49756e79514d6536314763524a447264584a4b5335496f323863506a74303068646e3931344f4d6352734644756d75725042726b633d', 1798215133.890451, 1798215133.890451, 1798215133.900422, 1798215133.902537, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('d6f8b528-f3da-4434-859b-34ebf0f2a1cd', 'acme', 'busy', NULL, NULL, 'd6f8b528-f3da-4434-859b-34ebf0f2a1cd', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798215133.933382, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c705864784e72716a744f4838435555697432544e6e5761553471324c4566702d4f7155484b4336544f68724579324c4853596e556c3079337973523161706554656f415a687a643437676b5a6141336241386b645138626478346c785a41505f6b7972346a363868675a58585a4d3d', 1798215133.933382, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('bebb7a39-bdb4-4262-87d8-f5e42161de04', 'acme', 'bebb7a39-bdb4-4262-87d8-f5e42161de04', NULL, NULL, 'bebb7a39-bdb4-4262-87d8-f5e42161de04', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798215134.005063, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c705865755549364f696a6d514b6c534733503034746c624f5f744b6d734366434f536d6151746d62763151526f6c5a574d326247674654567a614d5f573679744a755462354651454b665847754e5552694b55486e6a50324948476d6f344759306f3370374f7553366a734a69383d', 1798215134.005063, 1798215134.005063, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('d99490c3-5b53-451b-81c2-6f2525cddb3d', 'acme', 'd99490c3-5b53-451b-81c2-6f2525cddb3d', NULL, NULL, 'd99490c3-5b53-451b-81c2-6f2525cddb3d', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798215134.0409648, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c705865424b787a6962344b747573446a67464a6b4c38436c6d3436637a4b6e504b33396337594a30434c4f474d6237474e4f4a3043303239686a434e73556333546e586348374f7545544e714e70693753784b32426a596a3050386452485636506d4f57556b31307174787545553d', 1798215134.0409648, 1798215134.0409648, 1798215134.046937, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('66f0e659-f71f-494d-abbd-f200fa6ab690', 'acme', '66f0e659-f71f-494d-abbd-f200fa6ab690', NULL, NULL, '66f0e659-f71f-494d-abbd-f200fa6ab690', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798215134.054515, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798215144.051069,"request_digest":"e0647d61cdd853ccb48161644d26e781","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c70586561314e4738653272734b43416169323174783536577a384779646468624e674c35356c67724873627a76363577387874555a6258303253622d3334396232494f7355514b776c5a734b525971686c304164416273644a614f685477504c634d3361445f33735a7459556a593d', 1798215134.054515, NULL, NULL, NULL, NULL, 1798215144.051069, NULL, NULL);
INSERT INTO taskloom.workers VALUES ('51871da1-1aaa-4992-b6ef-0950015570b2', 'loom', '["default"]', 200, 1798215133.021827, 1798215148.021827);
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
ALTER TABLE ONLY taskloom.model_paces
    ADD CONSTRAINT model_paces_pkey PRIMARY KEY (model);
ALTER TABLE ONLY taskloom.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY taskloom.patches
    ADD CONSTRAINT patches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskloom.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY taskloom.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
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
CREATE INDEX ix_artifacts_task_id ON taskloom.artifacts USING btree (task_id);
CREATE UNIQUE INDEX ix_patches_task_id ON taskloom.patches USING btree (task_id);
CREATE INDEX ix_questions_task_id ON taskloom.questions USING btree (task_id);
CREATE INDEX ix_webhooks_task_id ON taskloom.webhooks USING btree (task_id);
CREATE UNIQUE INDEX journal_steps_happen_once ON taskloom.journal USING btree (task_id, key) WHERE (key IS NOT NULL);
CREATE INDEX kept_secrets_expiring ON taskloom.kept_secrets USING btree (expires_at);
CREATE INDEX notices_by_session ON taskloom.notices USING btree (session_id, tenant_id);
CREATE INDEX patches_by_session ON taskloom.patches USING btree (session_id, tenant_id, created_at, id);
CREATE INDEX patches_held ON taskloom.patches USING btree (tenant_id, created_at) WHERE ((status)::text = 'pending'::text);
CREATE INDEX patches_newest ON taskloom.patches USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX patches_one_per_key ON taskloom.patches USING btree (session_id, tenant_id, owner_id, merge_key) WHERE (((status)::text = 'applied'::text) AND ((merge_strategy)::text = 'replace'::text));
CREATE INDEX questions_by_root ON taskloom.questions USING btree (root_id);
CREATE INDEX questions_by_status ON taskloom.questions USING btree (tenant_id, status, created_at);
CREATE UNIQUE INDEX questions_by_token ON taskloom.questions USING btree (token) WHERE (token IS NOT NULL);
CREATE INDEX questions_expiring ON taskloom.questions USING btree (expires_at) WHERE ((status)::text = 'pending'::text);
CREATE INDEX questions_newest ON taskloom.questions USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX schedules_by_name ON taskloom.schedules USING btree (tenant_id, name);
CREATE INDEX schedules_due ON taskloom.schedules USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX tasks_backlog ON taskloom.tasks USING btree (lane, precedence, rank, created_at) WHERE ((state)::text = 'ready'::text);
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
