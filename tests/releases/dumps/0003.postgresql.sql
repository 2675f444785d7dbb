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
INSERT INTO taskloom.api_keys VALUES ('e6e82414ee46', 'acme', 'ed354d87fc1fd5cd3378bf36a837e79cb942658a31b310451b0d36b8ad0e755d', NULL, '["*"]', 1798231347.479108, NULL);
INSERT INTO taskloom.artifacts VALUES ('c4a13555-4172-4fbe-9b23-aedf21877ea8', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231347.806937);
INSERT INTO taskloom.artifacts VALUES ('88a37ad2-b069-46e4-8008-f2ea6603694e', 'f81329c6-83f8-4cb4-b167-d389f83fa71d', 'acme', 'f81329c6-83f8-4cb4-b167-d389f83fa71d', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231347.863976);
INSERT INTO taskloom.artifacts VALUES ('90660dad-3b60-4235-91b0-48146edbab3e', '5c6faf8b-3fc8-41dd-8285-40d11122225d', 'acme', '5c6faf8b-3fc8-41dd-8285-40d11122225d', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231347.899965);
INSERT INTO taskloom.artifacts VALUES ('11b3799a-7267-493d-9626-c2c05e376ee6', '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 'acme', '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231348.012178);
INSERT INTO taskloom.artifacts VALUES ('72416385-834b-403e-b1f7-cf8209427db1', '69023e66-0b79-46e2-a970-053ea66dd254', 'acme', '69023e66-0b79-46e2-a970-053ea66dd254', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231348.068516);
INSERT INTO taskloom.artifacts VALUES ('6ba075f9-86df-4ef1-8a28-06b99bb95c7a', '513b4bc0-106d-4ee7-8335-8934c79dec11', 'acme', '37c42866-cbc7-4260-bdf6-b706a93d43e0', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231348.161749);
INSERT INTO taskloom.artifacts VALUES ('c815e9a1-76b0-4210-8f94-81a3b430af64', '5c41c35a-2b73-484a-942d-d454d7b1a432', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798231348.336869);
INSERT INTO taskloom.inbox VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 'steering:978600ad56d14b6c93e50ddf5ede250d', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798231348.2981339);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231347.7510579);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":36.4}', 1798231347.787432);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.4,"prompt":[{"role":"user","content":"complete"}]}', 1798231347.80232);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.1,"retries":0,"cached":false,"artifacts":[{"id":"c4a13555-4172-4fbe-9b23-aedf21877ea8","name":"file.txt","type":"text/plain","size":4}]}', 1798231347.810554);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.8,"prompt":[]}', 1798231347.815155);
INSERT INTO taskloom.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":66.5,"stats":{"messages":5}}', 1798231347.817513);
INSERT INTO taskloom.journal VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231347.839535);
INSERT INTO taskloom.journal VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":11.6}', 1798231347.851122);
INSERT INTO taskloom.journal VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[{"role":"user","content":"failed"}]}', 1798231347.860875);
INSERT INTO taskloom.journal VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.3,"retries":0,"cached":false,"artifacts":[{"id":"88a37ad2-b069-46e4-8008-f2ea6603694e","name":"file.txt","type":"text/plain","size":4}]}', 1798231347.865964);
INSERT INTO taskloom.journal VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":28.9,"stats":null}', 1798231347.868466);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231347.8795578);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.5}', 1798231347.888083);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.8,"prompt":[{"role":"user","content":"approval"}]}', 1798231347.896234);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.0,"retries":0,"cached":false,"artifacts":[{"id":"90660dad-3b60-4235-91b0-48146edbab3e","name":"file.txt","type":"text/plain","size":4}]}', 1798231347.90395);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.4,"prompt":[]}', 1798231347.909699);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"b3636c7b-c29a-41a6-9d31-b57b3c9e870e"}', 1798231347.9131238);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798231347.925882);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798231347.955685);
INSERT INTO taskloom.journal VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":76.1,"stats":null}', 1798231347.955685);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231347.972452);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":18.9}', 1798231347.991361);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.6,"prompt":[{"role":"user","content":"approval"}]}', 1798231348.004446);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.5,"retries":0,"cached":false,"artifacts":[{"id":"11b3799a-7267-493d-9626-c2c05e376ee6","name":"file.txt","type":"text/plain","size":4}]}', 1798231348.015292);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[]}', 1798231348.02511);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"f3ff8c20-eb40-4bd9-b895-4c2065a93be8"}', 1798231348.028574);
INSERT INTO taskloom.journal VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798231348.035737);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.04763);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.4}', 1798231348.056074);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"asking"}]}', 1798231348.064173);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.1,"retries":0,"cached":false,"artifacts":[{"id":"72416385-834b-403e-b1f7-cf8209427db1","name":"file.txt","type":"text/plain","size":4}]}', 1798231348.073026);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.8,"prompt":[]}', 1798231348.078653);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798231348.083814);
INSERT INTO taskloom.journal VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798231348.089591);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.9}', 1798231348.110011);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.7,"prompt":[{"role":"user","content":"parent"}]}', 1798231348.11844);
INSERT INTO taskloom.journal VALUES ('513b4bc0-106d-4ee7-8335-8934c79dec11', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.124268);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"513b4bc0-106d-4ee7-8335-8934c79dec11","agent":"lead","tool":null}', 1798231348.124268);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"513b4bc0-106d-4ee7-8335-8934c79dec11","status":"pending"}}', 1798231348.124268);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[]}', 1798231348.137705);
INSERT INTO taskloom.journal VALUES ('513b4bc0-106d-4ee7-8335-8934c79dec11', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":18.2}', 1798231348.142485);
INSERT INTO taskloom.journal VALUES ('513b4bc0-106d-4ee7-8335-8934c79dec11', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.8,"prompt":[{"role":"user","content":"running"}]}', 1798231348.153408);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798231348.158542);
INSERT INTO taskloom.journal VALUES ('513b4bc0-106d-4ee7-8335-8934c79dec11', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":7.4,"retries":0,"cached":false,"artifacts":[{"id":"6ba075f9-86df-4ef1-8a28-06b99bb95c7a","name":"file.txt","type":"text/plain","size":4}]}', 1798231348.165922);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":9.8}', 1798231348.18098);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.2,"prompt":[{"role":"user","content":"gated"}]}', 1798231348.191876);
INSERT INTO taskloom.journal VALUES ('7010972a-1da1-401d-977c-78efd835c1b4', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.197887);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"7010972a-1da1-401d-977c-78efd835c1b4","agent":"lead","tool":null}', 1798231348.197887);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"7010972a-1da1-401d-977c-78efd835c1b4","status":"pending"}}', 1798231348.197887);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.3,"prompt":[]}', 1798231348.208996);
INSERT INTO taskloom.journal VALUES ('7010972a-1da1-401d-977c-78efd835c1b4', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":15.8}', 1798231348.213691);
INSERT INTO taskloom.journal VALUES ('7010972a-1da1-401d-977c-78efd835c1b4', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.9,"prompt":[{"role":"user","content":"quick"}]}', 1798231348.223452);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798231348.227241);
INSERT INTO taskloom.journal VALUES ('7010972a-1da1-401d-977c-78efd835c1b4', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":31.6,"stats":{"messages":3}}', 1798231348.229502);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 8, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"8b633526-a798-496c-a2a8-bacc04acdd1d","child_id":"7010972a-1da1-401d-977c-78efd835c1b4"}', 1798231348.229503);
INSERT INTO taskloom.journal VALUES ('4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.1}', 1798231348.249111);
INSERT INTO taskloom.journal VALUES ('4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 3, 'acme', 'model.queued', 'model:0/try.0.0/queued.0', '""', 1, '{"call_id":"00282aad-383f-4632-9849-59b52b9fc64e","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}', 1798231348.255957);
INSERT INTO taskloom.journal VALUES ('4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"provider"}', 1798231348.262632);
INSERT INTO taskloom.journal VALUES ('ab4a29f7-071d-4dd2-b724-06c2975a62f0', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.2}', 1798231348.283667);
INSERT INTO taskloom.journal VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":12.5}', 1798231348.293932);
INSERT INTO taskloom.journal VALUES ('ab4a29f7-071d-4dd2-b724-06c2975a62f0', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.2,"prompt":[{"role":"user","content":"charging"}]}', 1798231348.299615);
INSERT INTO taskloom.journal VALUES ('ab4a29f7-071d-4dd2-b724-06c2975a62f0', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798231348.310939);
INSERT INTO taskloom.journal VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.1011488);
INSERT INTO taskloom.journal VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.171177);
INSERT INTO taskloom.journal VALUES ('4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.2410119);
INSERT INTO taskloom.journal VALUES ('ab4a29f7-071d-4dd2-b724-06c2975a62f0', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.275433);
INSERT INTO taskloom.journal VALUES ('3d5db32a-0bc7-460a-b458-9b80f5828d1e', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.37439);
INSERT INTO taskloom.journal VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.281398);
INSERT INTO taskloom.journal VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 3, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798231348.2981339);
INSERT INTO taskloom.journal VALUES ('aef54931-5220-470e-a3a0-1fb35267ebfd', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.3220448);
INSERT INTO taskloom.journal VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 4, 'acme', 'model.replied', 'model:0', '""', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.5,"prompt":[{"role":"user","content":"running"}]}', 1798231348.329248);
INSERT INTO taskloom.journal VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 5, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.1,"retries":0,"cached":false,"artifacts":[{"id":"c815e9a1-76b0-4210-8f94-81a3b430af64","name":"file.txt","type":"text/plain","size":4}]}', 1798231348.340906);
INSERT INTO taskloom.journal VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 6, 'acme', 'inbox.read', 'inbox:1', '""', 2, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798231348.344109);
INSERT INTO taskloom.journal VALUES ('c04d6209-4e15-4007-abbd-1f346d0c3255', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.365593);
INSERT INTO taskloom.journal VALUES ('3d5db32a-0bc7-460a-b458-9b80f5828d1e', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798231348.381899);
INSERT INTO taskloom.journal VALUES ('3d5db32a-0bc7-460a-b458-9b80f5828d1e', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798231348.381899);
INSERT INTO taskloom.journal VALUES ('b418e25e-2c50-485a-bd86-9e4b3028df94', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.3939888);
INSERT INTO taskloom.journal VALUES ('ca15b3a1-605d-4898-9023-f044bbe0ce61', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798231348.403051);
INSERT INTO taskloom.kept_secrets VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 'acme', '\x67414141414142724c74557a614b466632786f346f6a6666554c48644f73412d707a3548636a554a456f4835533238773378786334324d57797071504d76764737557867644b655642713854776337385757424e41366634755a55636b50634977576974504a5f3678315630386d51363962457a4954343d', 1798836147.868466);
INSERT INTO taskloom.patches VALUES ('8b633526-a798-496c-a2a8-bacc04acdd1d', '7010972a-1da1-401d-977c-78efd835c1b4', 'acme', 'cf537a1a-e6e7-4e98-a799-386dc7431164', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798231348.197887, 1798231348.229503, NULL);
INSERT INTO taskloom.questions VALUES ('b3636c7b-c29a-41a6-9d31-b57b3c9e870e', '5c6faf8b-3fc8-41dd-8285-40d11122225d', 'acme', '5c6faf8b-3fc8-41dd-8285-40d11122225d', '5c6faf8b-3fc8-41dd-8285-40d11122225d', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798231347.9131238, NULL);
INSERT INTO taskloom.questions VALUES ('f3ff8c20-eb40-4bd9-b895-4c2065a93be8', '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 'acme', '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798231348.028574, NULL);
INSERT INTO taskloom.questions VALUES ('d096f74a-5e19-4da5-8b6a-5206ba2e2885', '69023e66-0b79-46e2-a970-053ea66dd254', 'acme', '69023e66-0b79-46e2-a970-053ea66dd254', '69023e66-0b79-46e2-a970-053ea66dd254', 'pending', 'rt_A28NEHwYpdysg16-WbccRXuQvZIosSdb', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}', NULL, 1798231348.083814, NULL);
INSERT INTO taskloom.queued_model_calls VALUES ('00282aad-383f-4632-9849-59b52b9fc64e', '4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 'acme', '4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 'model:0', 'gathering', '{"address":"http://127.0.0.1:45731/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}', NULL, 3877, 1798231368.255957, 30, NULL, '{"calls":1,"tokens":2142}', 1798231348.255957, NULL, '\x67414141414142724c745530435f646750506c333652756b33634b4f4d59626d6f55533778444361796654346c697a6d68525557556877644f592d4b46374362414e4947597048586b6e4d534f5f4659314c4b3778754e54527a4341473156567368614643584f72444d31516978396558735559455945416878384f50655249305577724d6852624c6632624d58483457594c4d7862315477373236337863666c776858335765415f796d5f76714b5a73517278656d4d4452594f694965436b7773564f65716235447859324b71454d38376b716e6564384261346f68647a5637397832437037352d5456516157657a457245726e4f694f34786b59305148366b476377734870614966714c4b47517539514266756d6a67675665674c66534f6552393953744f4339564770766464536a5a6b47686a5652796e5244764f78715a4b79554e42666d4262454e476a7447584f61586464717868526958745a7777657a305676494b796d49656a38776a3356782d3850354143757a72476c76642d714344664562726b494348564c566a536b707a783847545135527857356c5a736564487636476945433946564e5842333475777056524246655f456b533757594e4b6b5667462d444934746565306646335074793248674969375561756f6a48684b35317a47316b66454c525443386655586f7039326f474c515771573056563970426e77645073305a6a6179596b4e4a572d78476e594739706153565469786939733773535a55657a41696c654e4f516a575f45676843594c75754b79776d6a63547250376c426b6434443432304d65445a6155794d314d43464a597169414147566f725649714e567461537a6f44653970464771495738774769333076423761566c70793238787a424c7955336165466d7745496d526632684d4b54574e4e3255506a52336d5756626642562d436c6851693361315563344853756a437576516357586178366f6867595558694e4e393345594739355831754a504668685a6d7475394e456358745939574f566645425341554b343769345549384142344564703833414c766669305f355265635137775f723563477a396d51754a597450645f6c345169526c79507437597770476f6b415162523268792d586d47786c4b4a38307a74416743436154306f56414a6a524272334242364446686f522d76615042673955696c4c5742356a42502d65376d53444c6d367037746879332d794c6a5a73364c4e44554d7975386b6c4763424b31396c78527a4a4b716779634f535f36774a6f664d463052334335642d6a35414d6d6161686774555a6d646c32546b5a4a5f6a38625a35693033557052514f6250756766463568593838354c7a576a4a6c71654c564c6f656464396d4570677965516b6b76546371617073376962537959345158636b7970744f57787a33515333527a6f6b6447636c675262364a6d6e5776644a47546f45627851412d79614a6e5775774e4745506c4752654e7665336f506c48786c6c5048477a374563616f7479387434555f7651434176486e6e3070787a493633676a6c5f6e6d66776c6a56726550684e7566585649493330485237397574336867694239454349594c6d426d6533656f6a686255737556653550432d6c43415130734f37775262635471376e4a6739494c44495336484875675a59592d43782d6c6532374b386968396c5546776a7a676a56326b324b4b432d7a4b35356f4959704542646748376b69704456774e42722d7553384c48695a4d71456e4b62534767644e744d65366138643067726f3465396e796e42364a353475416e476a5a6e42554e434d3874785242724a4f382d5950476133356a64534574564e5a69597265546c665f4344534b3833725767625f6f6c7a73384e37363554376775694e316d30635a57766e73793574384a554e5a77396a396e734d705a6e424d6c306b674e2d2d6b42346f50326959503650367061634d5563416f61503741795572727a4431454f7534433942304f6437486668366f734b55674f5770716b47367a5f5147395f6153503046395a624a624b46515f6276506a66556b33625661434c4a69377766627067553255446f49504d4273592d74456a6d3772714932397a646162637577597734476f6e6239677a525f426e3357706a74395f6f743878416f616b634b52456c306942696a69774a5176734f7552326e6a634b6b37693179675f556b7370');
INSERT INTO taskloom.schedules VALUES ('266b1f09-f8c8-4074-b85a-548470d5000c', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798231348.388014);
INSERT INTO taskloom.taskloom_version VALUES ('0003');
INSERT INTO taskloom.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798231347.7510579, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"c4a13555-4172-4fbe-9b23-aedf21877ea8","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798231347.7510579, 1798231347.7510579, 1798231347.768223, 1798231347.787432, NULL, NULL, NULL, 1798231347.817513, NULL);
INSERT INTO taskloom.tasks VALUES ('f81329c6-83f8-4cb4-b167-d389f83fa71d', 'acme', 'f81329c6-83f8-4cb4-b167-d389f83fa71d', NULL, NULL, 'f81329c6-83f8-4cb4-b167-d389f83fa71d', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798231347.839535, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"88a37ad2-b069-46e4-8008-f2ea6603694e","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798231347.839535, 1798231347.839535, 1798231347.849955, 1798231347.851122, NULL, NULL, NULL, 1798231347.868466, NULL);
INSERT INTO taskloom.tasks VALUES ('5c6faf8b-3fc8-41dd-8285-40d11122225d', 'acme', '5c6faf8b-3fc8-41dd-8285-40d11122225d', NULL, NULL, '5c6faf8b-3fc8-41dd-8285-40d11122225d', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798231347.8795578, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:2', 9, 0, 0, 0, 1, 0, 0.029802799224853516, 'cancelled', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"90660dad-3b60-4235-91b0-48146edbab3e","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798231347.8795578, 1798231347.8795578, 1798231347.886578, 1798231347.888083, NULL, NULL, NULL, 1798231347.955685, NULL);
INSERT INTO taskloom.tasks VALUES ('0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 'acme', '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', NULL, NULL, '0c861c62-9baf-42cc-bec1-3513e6b1e6d8', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798231347.972452, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"f3ff8c20-eb40-4bd9-b895-4c2065a93be8","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}', NULL, NULL, '\x67414141414142724c74557a3863504c4a4c57336636317279416d626671765a424e736e494f4b7677764c50326565734230694934786f736d315a43544e4665716e4456423246353873784d676e5234564164655f637678584972387270455165367432716e53396c584a51784e54766a5f62317239593d', 1798231347.972452, 1798231347.972452, 1798231347.988848, 1798231347.991361, 1798231348.035737, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('69023e66-0b79-46e2-a970-053ea66dd254', 'acme', '69023e66-0b79-46e2-a970-053ea66dd254', NULL, NULL, '69023e66-0b79-46e2-a970-053ea66dd254', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798231348.04763, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_A28NEHwYpdysg16-WbccRXuQvZIosSdb"}', NULL, NULL, '\x67414141414142724c74553032546e39387a705166686563774161517649724e66343761613165697634495975636a6e615831724d4578624f50583177366e625154763759316a6358446b58415538744c5f676f4b69524968503561796544506f6e58325276594b4531734561683864744b78673652733d', 1798231348.04763, 1798231348.04763, 1798231348.054421, 1798231348.056074, 1798231348.089591, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('37c42866-cbc7-4260-bdf6-b706a93d43e0', 'acme', '37c42866-cbc7-4260-bdf6-b706a93d43e0', NULL, NULL, '37c42866-cbc7-4260-bdf6-b706a93d43e0', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798231348.1011488, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["513b4bc0-106d-4ee7-8335-8934c79dec11"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455307749694543347a3251724f6532576d385f6c79464d622d48716c32757057786e656b5846595a716d757141626b4e74636c41757a7a6d2d7938785a654d4d7761786b58455056466b6b4b466e5544496a69434b3946444d70536338584b4552534c4144755974766c526d513d', 1798231348.1011488, 1798231348.1011488, 1798231348.108594, 1798231348.110011, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('513b4bc0-106d-4ee7-8335-8934c79dec11', 'acme', '37c42866-cbc7-4260-bdf6-b706a93d43e0', NULL, '37c42866-cbc7-4260-bdf6-b706a93d43e0', '37c42866-cbc7-4260-bdf6-b706a93d43e0', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798231348.1011488, 1, 1, 0, 0, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97', '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["37c42866-cbc7-4260-bdf6-b706a93d43e0"],"payers":["37c42866-cbc7-4260-bdf6-b706a93d43e0"],"cancelled_with":["37c42866-cbc7-4260-bdf6-b706a93d43e0"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455307749694543347a3251724f6532576d385f6c79464d622d48716c32757057786e656b5846595a716d757141626b4e74636c41757a7a6d2d7938785a654d4d7761786b58455056466b6b4b466e5544496a69434b3946444d70536338584b4552534c4144755974766c526d513d', 1798231348.124268, 1798231348.124268, 1798231348.139424, 1798231348.142485, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('7010972a-1da1-401d-977c-78efd835c1b4', 'acme', 'cf537a1a-e6e7-4e98-a799-386dc7431164', NULL, 'cf537a1a-e6e7-4e98-a799-386dc7431164', 'cf537a1a-e6e7-4e98-a799-386dc7431164', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798231348.171177, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["cf537a1a-e6e7-4e98-a799-386dc7431164"],"payers":["cf537a1a-e6e7-4e98-a799-386dc7431164"],"cancelled_with":["cf537a1a-e6e7-4e98-a799-386dc7431164"],"gate_id":"7010972a-1da1-401d-977c-78efd835c1b4","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798231348.197887, 1798231348.197887, 1798231348.209942, 1798231348.213691, 1798231348.229503, NULL, NULL, 1798231348.229502, NULL);
INSERT INTO taskloom.tasks VALUES ('cf537a1a-e6e7-4e98-a799-386dc7431164', 'acme', 'cf537a1a-e6e7-4e98-a799-386dc7431164', NULL, NULL, 'cf537a1a-e6e7-4e98-a799-386dc7431164', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798231348.171177, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"children":[{"task_ids":["7010972a-1da1-401d-977c-78efd835c1b4"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455306e57473557785f445a34666c614a697452765972585378346c48774b374549756368556139443655734c786d70614831546e742d656d51703346484d35426e4e6744523077365361726f345a30795f694133356d724d6e4c4873315a5a78367949785a35377a586f4445733d', 1798231348.171177, 1798231348.171177, 1798231348.179862, 1798231348.18098, 1798231348.229503, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 'acme', '4329b131-6502-4f8a-9e57-6c7eb7ac65a8', NULL, NULL, '4329b131-6502-4f8a-9e57-6c7eb7ac65a8', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'waiting', true, NULL, 0, 1798231348.2410119, 1, 1, 0, 0, NULL, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"calls":["00282aad-383f-4632-9849-59b52b9fc64e"]}', '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c745530436a426d7459455578316a637839335668626f6764423356545f692d597a54454e6e513173384b4965736c497a33614562686e45585749505738587344595636466c426b7978794d395f3248434e4c764e45626e72726e38314a33464b4647726c4c34537368774f3479633d', 1798231348.2410119, 1798231348.2410119, 1798231348.247281, 1798231348.249111, NULL, NULL, NULL, NULL, '{"calls":1,"tokens":2142}');
INSERT INTO taskloom.tasks VALUES ('ab4a29f7-071d-4dd2-b724-06c2975a62f0', 'acme', 'ab4a29f7-071d-4dd2-b724-06c2975a62f0', NULL, NULL, 'ab4a29f7-071d-4dd2-b724-06c2975a62f0', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798231348.275433, 1, 1, 0, 0, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97', '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:10', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455304633674e6752466e316d596733513669437077623464507a78793968386f2d69665542746d426b514662486e304c346943714672507a4571324f5862787a5366357663464345794e4b556a7865557a63312d4579595457536b35777041554639365577755945414a3276733d', 1798231348.275433, 1798231348.275433, 1798231348.282007, 1798231348.283667, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('c04d6209-4e15-4007-abbd-1f346d0c3255', 'acme', 'c04d6209-4e15-4007-abbd-1f346d0c3255', NULL, NULL, 'c04d6209-4e15-4007-abbd-1f346d0c3255', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798231348.365593, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455304c483346614d45424258347442326e4f705a46656a496f5a704c566f6774777a454f5555695937326f462d6538355472484838645171315034736c4279797764663863337942614846386553674d447644416f384d497245446a6c5952336b4e417a697075714271476e303d', 1798231348.365593, 1798231348.365593, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('5c41c35a-2b73-484a-942d-d454d7b1a432', 'acme', 'busy', NULL, NULL, '5c41c35a-2b73-484a-942d-d454d7b1a432', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798231348.281398, 1, 1, 0, 0, '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97', '77c1d8f6-52b2-4952-a4ef-72ad7c30fd97:11', 6, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c74553030535957627a76494e6a497137492d72584f625173766c6d49616d49685653637256542d417074524b734f4e7473366b48784767467545484431336c6f50366c7361646e727944705733596b624c4f6746543068646c2d55534a662d6d746c4b2d387471575737397374303d', 1798231348.281398, 1798231348.281398, 1798231348.289889, 1798231348.293932, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('aef54931-5220-470e-a3a0-1fb35267ebfd', 'acme', 'busy', NULL, NULL, 'aef54931-5220-470e-a3a0-1fb35267ebfd', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798231348.3220448, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455304f4a3532364f695f77496c63594561616d4275495156375f707156507a41364e7564454e4b6a5555424279395077786546347743625f33564f536c4c4b367047713441373359374432643354796849596374675f62725a4e595147695f39673955425635704e7469304a383d', 1798231348.3220448, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('b418e25e-2c50-485a-bd86-9e4b3028df94', 'acme', 'b418e25e-2c50-485a-bd86-9e4b3028df94', NULL, NULL, 'b418e25e-2c50-485a-bd86-9e4b3028df94', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798231348.3939888, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c74553069754b6b4a6f4b6271354139654869534d7665786442596850746846304250465737736970515f466c476c4a4547434361585a4f4a515662596748796434687553504534376a3161674276506c6a7a3172627548686a35714f7454565449784875577935445042576266303d', 1798231348.3939888, 1798231348.3939888, 1798231348.397906, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('3d5db32a-0bc7-460a-b458-9b80f5828d1e', 'acme', '3d5db32a-0bc7-460a-b458-9b80f5828d1e', NULL, NULL, '3d5db32a-0bc7-460a-b458-9b80f5828d1e', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798231348.37439, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null}', NULL, NULL, '\x67414141414142724c7455306162414c363137665a417262387a744350514b6c6e4152386a754b4c4f436c6864677346454567366662536254784e6a647a614564797a683667524c7a46426872375465596a317566764a52536e6a356373456a7066786b504a33337475793272357a736132636673616b3d', 1798231348.37439, 1798231348.37439, NULL, NULL, 1798231348.381899, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('ca15b3a1-605d-4898-9023-f044bbe0ce61', 'acme', 'ca15b3a1-605d-4898-9023-f044bbe0ce61', NULL, NULL, 'ca15b3a1-605d-4898-9023-f044bbe0ce61', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798231348.403051, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798231358.400517,"request_digest":"5ff69fd3f8eef69c77cf7bbd86a36d47","has_secrets":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c7455304c46675f374c643249746f4b586355486934702d6175426c6d6f346a4653744549377939764931464b374e696936436c74694e3966727742324a5538426b395878574c447765535574544f416832777a6867554a7558383777323671337935674b5067432d6631793364553d', 1798231348.403051, NULL, NULL, NULL, NULL, 1798231358.400517, NULL, NULL, NULL);
INSERT INTO taskloom.workers VALUES ('77c1d8f6-52b2-4952-a4ef-72ad7c30fd97', 'loom', '["default"]', 200, 1798231347.454781, 1798231362.454781);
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
