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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.api_keys (
    id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    digest character varying NOT NULL COLLATE pg_catalog."C",
    name character varying COLLATE pg_catalog."C",
    scopes json NOT NULL,
    created_at double precision NOT NULL,
    revoked_at double precision
);
CREATE TABLE public.artifacts (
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
CREATE TABLE public.cache (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    key character varying NOT NULL COLLATE pg_catalog."C",
    value json NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.inbox (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    key character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    about character varying COLLATE pg_catalog."C",
    body json,
    delivered boolean NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.journal (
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
CREATE TABLE public.model_paces (
    model character varying NOT NULL COLLATE pg_catalog."C",
    requests_at double precision NOT NULL,
    tokens_at double precision NOT NULL,
    blocked_until double precision NOT NULL
);
CREATE TABLE public.notices (
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.patches (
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
CREATE TABLE public.permits (
    name character varying NOT NULL COLLATE pg_catalog."C",
    id character varying NOT NULL COLLATE pg_catalog."C",
    task_id character varying NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL
);
CREATE TABLE public.questions (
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
CREATE TABLE public.schedules (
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
CREATE TABLE public.summaries (
    tenant_id character varying NOT NULL COLLATE pg_catalog."C",
    session_id character varying NOT NULL COLLATE pg_catalog."C",
    user_id character varying NOT NULL COLLATE pg_catalog."C",
    summary json NOT NULL,
    through double precision NOT NULL
);
CREATE TABLE public.taskloom_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.tasks (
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
CREATE TABLE public.webhooks (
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
CREATE TABLE public.workers (
    id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    queues json NOT NULL,
    slots integer NOT NULL,
    started_at double precision NOT NULL,
    alive_until double precision NOT NULL
);
INSERT INTO public.api_keys VALUES ('1abb28d98584', 'acme', '13e1ce1e89296d7a5545c0970c04e7190fad04e114032eb024168f17e66e0ca9', NULL, '["*"]', 1798184906.103175, NULL);
INSERT INTO public.artifacts VALUES ('55077f23-2da1-4866-84f5-242bc3fa47ab', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184906.6323628);
INSERT INTO public.artifacts VALUES ('56b20e47-4f87-45fb-8b4c-0c4ff97097d9', '3cfd1bf0-1315-4470-befd-c0f117fcabcb', 'acme', '3cfd1bf0-1315-4470-befd-c0f117fcabcb', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184906.703732);
INSERT INTO public.artifacts VALUES ('303cdf31-feb9-475e-9868-7f5c84956b5f', 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 'acme', 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184906.7726839);
INSERT INTO public.artifacts VALUES ('9ff928b7-af2a-4eae-a2a9-27743043ca52', '2d4f1b7f-d4a5-4977-be1f-07303d14b199', 'acme', '2d4f1b7f-d4a5-4977-be1f-07303d14b199', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184906.850887);
INSERT INTO public.artifacts VALUES ('d23d55df-4f84-4b5f-b2d2-b0ced15862f1', '675770ca-40df-424a-b9be-05c8cb3c0a9b', 'acme', '675770ca-40df-424a-b9be-05c8cb3c0a9b', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184906.909253);
INSERT INTO public.artifacts VALUES ('3a2ffbe5-e665-4d62-aa55-5e09e05baf22', '30bbbe5d-1835-4dff-8a5e-e7d578f24449', 'acme', '1073e576-34d7-4c9d-8a62-bf097a073899', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184907.0105739);
INSERT INTO public.artifacts VALUES ('02493c71-1638-475e-bd94-98d7a8d88ab6', '3ea8bf19-32ba-4620-ba28-c438af25501f', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798184907.177528);
INSERT INTO public.inbox VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 'steering:9de9a760743545edb4cb4458ac6352fa', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798184907.141329);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.5233319);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":34.0}', 1798184906.557344);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":62.1,"prompt":[{"role":"user","content":"complete"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184906.628718);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.0,"retries":0,"cached":false,"artifacts":[{"id":"55077f23-2da1-4866-84f5-242bc3fa47ab","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184906.63623);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.3,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2}}', 1798184906.641003);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":119.8,"stats":{"messages":5}}', 1798184906.643108);
INSERT INTO public.journal VALUES ('3cfd1bf0-1315-4470-befd-c0f117fcabcb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.66995);
INSERT INTO public.journal VALUES ('3cfd1bf0-1315-4470-befd-c0f117fcabcb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":21.6}', 1798184906.691595);
INSERT INTO public.journal VALUES ('3cfd1bf0-1315-4470-befd-c0f117fcabcb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"failed"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184906.70027);
INSERT INTO public.journal VALUES ('3cfd1bf0-1315-4470-befd-c0f117fcabcb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.8,"retries":0,"cached":false,"artifacts":[{"id":"56b20e47-4f87-45fb-8b4c-0c4ff97097d9","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184906.706088);
INSERT INTO public.journal VALUES ('3cfd1bf0-1315-4470-befd-c0f117fcabcb', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":39.1,"stats":null}', 1798184906.709067);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.739344);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":19.9}', 1798184906.759196);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184906.767675);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.7,"retries":0,"cached":false,"artifacts":[{"id":"303cdf31-feb9-475e-9868-7f5c84956b5f","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184906.777183);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}', 1798184906.783198);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"0ed76470-b69a-4000-8538-0b8d59c2685c"}', 1798184906.789701);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798184906.794939);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798184906.815896);
INSERT INTO public.journal VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":76.6,"stats":null}', 1798184906.815896);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.828239);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":7.6}', 1798184906.835824);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184906.845243);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.8,"retries":0,"cached":false,"artifacts":[{"id":"9ff928b7-af2a-4eae-a2a9-27743043ca52","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184906.855525);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}', 1798184906.862747);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"aee8181d-dd3a-4f43-a318-61057e2f5a8a"}', 1798184906.867027);
INSERT INTO public.journal VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798184906.872493);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.887233);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.6}', 1798184906.895854);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.8,"prompt":[{"role":"user","content":"asking"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184906.904398);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.9,"retries":0,"cached":false,"artifacts":[{"id":"d23d55df-4f84-4b5f-b2d2-b0ced15862f1","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184906.912946);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.944673);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6}}', 1798184906.924563);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798184906.928335);
INSERT INTO public.journal VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798184906.93446);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.8}', 1798184906.953458);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"parent"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11}}', 1798184906.964912);
INSERT INTO public.journal VALUES ('30bbbe5d-1835-4dff-8a5e-e7d578f24449', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184906.9693959);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"30bbbe5d-1835-4dff-8a5e-e7d578f24449","agent":"lead","tool":null}', 1798184906.9693959);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"30bbbe5d-1835-4dff-8a5e-e7d578f24449","status":"pending"},"usage":{"tool_calls":1}}', 1798184906.9693959);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.5,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6}}', 1798184906.984889);
INSERT INTO public.journal VALUES ('30bbbe5d-1835-4dff-8a5e-e7d578f24449', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":19.3}', 1798184906.98871);
INSERT INTO public.journal VALUES ('30bbbe5d-1835-4dff-8a5e-e7d578f24449', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.8,"prompt":[{"role":"user","content":"running"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184907.000139);
INSERT INTO public.journal VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798184907.003867);
INSERT INTO public.journal VALUES ('30bbbe5d-1835-4dff-8a5e-e7d578f24449', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":9.5,"retries":0,"cached":false,"artifacts":[{"id":"3a2ffbe5-e665-4d62-aa55-5e09e05baf22","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184907.013486);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.5}', 1798184907.03586);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.5,"prompt":[{"role":"user","content":"gated"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18}}', 1798184907.047409);
INSERT INTO public.journal VALUES ('ad27a4f8-2af2-4fde-b167-ae7a2ef46f41', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.05294);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"ad27a4f8-2af2-4fde-b167-ae7a2ef46f41","agent":"lead","tool":null}', 1798184907.05294);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"ad27a4f8-2af2-4fde-b167-ae7a2ef46f41","status":"pending"},"usage":{"tool_calls":1}}', 1798184907.05294);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.6,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6}}', 1798184907.063573);
INSERT INTO public.journal VALUES ('ad27a4f8-2af2-4fde-b167-ae7a2ef46f41', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":13.5}', 1798184907.066438);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.0274);
INSERT INTO public.journal VALUES ('ad27a4f8-2af2-4fde-b167-ae7a2ef46f41', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.4,"prompt":[{"role":"user","content":"quick"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2}}', 1798184907.095162);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798184907.101135);
INSERT INTO public.journal VALUES ('ad27a4f8-2af2-4fde-b167-ae7a2ef46f41', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":51.3,"stats":{"messages":3}}', 1798184907.104263);
INSERT INTO public.journal VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 8, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"fdf8008d-58f8-4a24-9a3b-72e44957bb9a","child_id":"ad27a4f8-2af2-4fde-b167-ae7a2ef46f41"}', 1798184907.104264);
INSERT INTO public.journal VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.126384);
INSERT INTO public.journal VALUES ('d9527c28-d9a9-496a-9d74-2bde9eadee0e', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":8.8}', 1798184907.128143);
INSERT INTO public.journal VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":9.4}', 1798184907.135747);
INSERT INTO public.journal VALUES ('d9527c28-d9a9-496a-9d74-2bde9eadee0e', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[{"role":"user","content":"charging"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6}}', 1798184907.142175);
INSERT INTO public.journal VALUES ('d9527c28-d9a9-496a-9d74-2bde9eadee0e', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798184907.149563);
INSERT INTO public.journal VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 3, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798184907.141329);
INSERT INTO public.journal VALUES ('30c8ba8d-6823-4465-8f30-eccd18219e4a', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.160976);
INSERT INTO public.journal VALUES ('8f0a38b9-69e5-4d83-aa18-04ce752d0955', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.214897);
INSERT INTO public.journal VALUES ('d9527c28-d9a9-496a-9d74-2bde9eadee0e', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.119328);
INSERT INTO public.journal VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 4, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.6,"prompt":[{"role":"user","content":"running"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798184907.172256);
INSERT INTO public.journal VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 5, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.6,"retries":0,"cached":false,"artifacts":[{"id":"02493c71-1638-475e-bd94-98d7a8d88ab6","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798184907.180508);
INSERT INTO public.journal VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 6, 'acme', 'inbox.read', 'inbox:1', '""', 2, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798184907.182417);
INSERT INTO public.journal VALUES ('f0b40aff-ef7a-4cf2-a973-f69cccf07866', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.221757);
INSERT INTO public.journal VALUES ('f0b40aff-ef7a-4cf2-a973-f69cccf07866', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798184907.228234);
INSERT INTO public.journal VALUES ('f0b40aff-ef7a-4cf2-a973-f69cccf07866', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798184907.228234);
INSERT INTO public.journal VALUES ('ae72871c-e181-43d2-8497-fee6a4adb577', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.274787);
INSERT INTO public.journal VALUES ('a969b40b-8115-4c22-a7bd-078fc7cded2a', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798184907.2853599);
INSERT INTO public.patches VALUES ('fdf8008d-58f8-4a24-9a3b-72e44957bb9a', 'ad27a4f8-2af2-4fde-b167-ae7a2ef46f41', 'acme', '996d91ac-b6cc-4a52-a1af-ac92f82c5033', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798184907.05294, 1798184907.104264, NULL);
INSERT INTO public.questions VALUES ('0ed76470-b69a-4000-8538-0b8d59c2685c', 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 'acme', 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798184906.789701, NULL);
INSERT INTO public.questions VALUES ('aee8181d-dd3a-4f43-a318-61057e2f5a8a', '2d4f1b7f-d4a5-4977-be1f-07303d14b199', 'acme', '2d4f1b7f-d4a5-4977-be1f-07303d14b199', '2d4f1b7f-d4a5-4977-be1f-07303d14b199', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798184906.867027, NULL);
INSERT INTO public.questions VALUES ('73d3d3ff-6831-4ee1-87a7-9c66bf4b9cdc', '675770ca-40df-424a-b9be-05c8cb3c0a9b', 'acme', '675770ca-40df-424a-b9be-05c8cb3c0a9b', '675770ca-40df-424a-b9be-05c8cb3c0a9b', 'pending', 'rt_dZ91P7tU3WYpy8eKxLyhqWcoonlluBYM', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}', NULL, 1798184906.928335, NULL);
INSERT INTO public.schedules VALUES ('47887268-0e21-4c63-be66-06f0d2c20bf4', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798184907.267071);
INSERT INTO public.taskloom_version VALUES ('0001');
INSERT INTO public.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798184906.5233319, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"55077f23-2da1-4866-84f5-242bc3fa47ab","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798184906.5233319, 1798184906.5233319, 1798184906.537516, 1798184906.557344, NULL, NULL, NULL, 1798184906.643108);
INSERT INTO public.tasks VALUES ('3cfd1bf0-1315-4470-befd-c0f117fcabcb', 'acme', '3cfd1bf0-1315-4470-befd-c0f117fcabcb', NULL, NULL, '3cfd1bf0-1315-4470-befd-c0f117fcabcb', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798184906.66995, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5"}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"56b20e47-4f87-45fb-8b4c-0c4ff97097d9","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798184906.66995, 1798184906.66995, 1798184906.689076, 1798184906.691595, NULL, NULL, NULL, 1798184906.709067);
INSERT INTO public.tasks VALUES ('ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 'acme', 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', NULL, NULL, 'ac913e4b-1a85-42f9-a9d7-b4f8623aa5fc', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798184906.739344, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:2', 9, 0, 0, 0, 1, 0, 0.020956993103027344, 'cancelled', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"303cdf31-feb9-475e-9868-7f5c84956b5f","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798184906.739344, 1798184906.739344, 1798184906.756357, 1798184906.759196, NULL, NULL, NULL, 1798184906.815896);
INSERT INTO public.tasks VALUES ('2d4f1b7f-d4a5-4977-be1f-07303d14b199', 'acme', '2d4f1b7f-d4a5-4977-be1f-07303d14b199', NULL, NULL, '2d4f1b7f-d4a5-4977-be1f-07303d14b199', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798184906.828239, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"aee8181d-dd3a-4f43-a318-61057e2f5a8a","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}', NULL, NULL, '\x67414141414142724c685f4b615f78336a3641687a6b393252577661464f66776a4157576578575a61756f6755687258316256336a435f4c567237446567595362534c67514a42333266335137686d74516e49363578774c4a595255644d344d7a7568512d39307154516f38562d7849567550515f79513d', 1798184906.828239, 1798184906.828239, 1798184906.833719, 1798184906.835824, 1798184906.872493, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('675770ca-40df-424a-b9be-05c8cb3c0a9b', 'acme', '675770ca-40df-424a-b9be-05c8cb3c0a9b', NULL, NULL, '675770ca-40df-424a-b9be-05c8cb3c0a9b', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798184906.887233, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_dZ91P7tU3WYpy8eKxLyhqWcoonlluBYM"}', NULL, NULL, '\x67414141414142724c685f4b475555546b5359692d616a6439333036434e705f55355a6b57504e5075624b65724c31526b6e7936684c4d304855414736665a52616a4a63516b6e566e7531704c31495f6b784676384556636c4e78776b576a493334706674387875474f6150304268684e355543316e553d', 1798184906.887233, 1798184906.887233, 1798184906.894584, 1798184906.895854, 1798184906.93446, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('1073e576-34d7-4c9d-8a62-bf097a073899', 'acme', '1073e576-34d7-4c9d-8a62-bf097a073899', NULL, NULL, '1073e576-34d7-4c9d-8a62-bf097a073899', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798184906.944673, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}', '{"children":[{"task_ids":["30bbbe5d-1835-4dff-8a5e-e7d578f24449"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4b464b4768766b7a6e4631326c57416c7535497174495f74677a335f336c7741653948564645754262317a584d5a376d7453765a4a435462744c684c597272306471304b37724163484c755830674877356e6f58693055756749334d62526b51556b386c4b6b5f426b61636b3d', 1798184906.944673, 1798184906.944673, 1798184906.952047, 1798184906.953458, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('30bbbe5d-1835-4dff-8a5e-e7d578f24449', 'acme', '1073e576-34d7-4c9d-8a62-bf097a073899', NULL, '1073e576-34d7-4c9d-8a62-bf097a073899', '1073e576-34d7-4c9d-8a62-bf097a073899', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798184906.944673, 1, 1, 0, 0, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23', '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["1073e576-34d7-4c9d-8a62-bf097a073899"],"payers":["1073e576-34d7-4c9d-8a62-bf097a073899"],"cancelled_with":["1073e576-34d7-4c9d-8a62-bf097a073899"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4b464b4768766b7a6e4631326c57416c7535497174495f74677a335f336c7741653948564645754262317a584d5a376d7453765a4a435462744c684c597272306471304b37724163484c755830674877356e6f58693055756749334d62526b51556b386c4b6b5f426b61636b3d', 1798184906.9693959, 1798184906.9693959, 1798184906.984778, 1798184906.98871, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('ad27a4f8-2af2-4fde-b167-ae7a2ef46f41', 'acme', '996d91ac-b6cc-4a52-a1af-ac92f82c5033', NULL, '996d91ac-b6cc-4a52-a1af-ac92f82c5033', '996d91ac-b6cc-4a52-a1af-ac92f82c5033', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798184907.0274, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["996d91ac-b6cc-4a52-a1af-ac92f82c5033"],"payers":["996d91ac-b6cc-4a52-a1af-ac92f82c5033"],"cancelled_with":["996d91ac-b6cc-4a52-a1af-ac92f82c5033"],"gate_id":"ad27a4f8-2af2-4fde-b167-ae7a2ef46f41","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798184907.05294, 1798184907.05294, 1798184907.062779, 1798184907.066438, 1798184907.104264, NULL, NULL, 1798184907.104263);
INSERT INTO public.tasks VALUES ('996d91ac-b6cc-4a52-a1af-ac92f82c5033', 'acme', '996d91ac-b6cc-4a52-a1af-ac92f82c5033', NULL, NULL, '996d91ac-b6cc-4a52-a1af-ac92f82c5033', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798184907.0274, 1, 1, 0, 0, NULL, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}', '{"children":[{"task_ids":["ad27a4f8-2af2-4fde-b167-ae7a2ef46f41"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c6e354f696b7348564168634a6c30437235684f6d4256723037757776526f7452324e35452d5452547a6f4a534b427862745a686b494f4e654b546a6d2d734742745147694d6b6739307a426f61746e7a6a6a494f6c61776763465244716f693167787536527a3859642d773d', 1798184907.0274, 1798184907.0274, 1798184907.034524, 1798184907.03586, 1798184907.104264, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('8f0a38b9-69e5-4d83-aa18-04ce752d0955', 'acme', '8f0a38b9-69e5-4d83-aa18-04ce752d0955', NULL, NULL, '8f0a38b9-69e5-4d83-aa18-04ce752d0955', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798184907.214897, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c64376b6973716745535530776668377646465262666a6d745f502d4d2d49764d4846786d77476e345578646351693149616677564969374e33452d766b646856554e45786337596b3267332d7a6572642d4d726575697653475f30793353774c4c46686d434f74795672773d', 1798184907.214897, 1798184907.214897, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('30c8ba8d-6823-4465-8f30-eccd18219e4a', 'acme', 'busy', NULL, NULL, '30c8ba8d-6823-4465-8f30-eccd18219e4a', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798184907.160976, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c37594f6a5174595a33672d4d59516a654f70755f3730576736794c7046573662714b384f43496d6f3550353144714f72486e747232707663536f4e686465695f576f52426a7730636543486d6d554231396a715350594136307878667848766a332d57636c6243634549733d', 1798184907.160976, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('3ea8bf19-32ba-4620-ba28-c438af25501f', 'acme', 'busy', NULL, NULL, '3ea8bf19-32ba-4620-ba28-c438af25501f', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798184907.126384, 1, 1, 0, 0, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23', '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:10', 6, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c424a6864346b475347756d56306f43437768624d434f3630504b4743352d5077445141616b4d3039396d33753374317456617535733735307368707050536b614257596a646c693372512d537932315f5a624d324e54327a5844336277756a6f6272696662704c527870383d', 1798184907.126384, 1798184907.126384, 1798184907.132411, 1798184907.135747, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('d9527c28-d9a9-496a-9d74-2bde9eadee0e', 'acme', 'd9527c28-d9a9-496a-9d74-2bde9eadee0e', NULL, NULL, 'd9527c28-d9a9-496a-9d74-2bde9eadee0e', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798184907.119328, 1, 1, 0, 0, '2644fc33-7268-4a3d-8dab-b4aa47e0bc23', '2644fc33-7268-4a3d-8dab-b4aa47e0bc23:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c706a6d737955695a64634a644e64474354385572386330656c55414c64584f496276446d65494b69755978566b70724f4b5f5a4e53515842304e5937523477526958386963717856695555703734547755353565324443445167627641774469413135686b356d793665383d', 1798184907.119328, 1798184907.119328, 1798184907.126679, 1798184907.128143, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('f0b40aff-ef7a-4cf2-a973-f69cccf07866', 'acme', 'f0b40aff-ef7a-4cf2-a973-f69cccf07866', NULL, NULL, 'f0b40aff-ef7a-4cf2-a973-f69cccf07866', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798184907.221757, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null}', NULL, NULL, '\x67414141414142724c685f4c7436346c745f585233586242344535556954494346356375535a5631393949763739717663436137374c716f667171547a7170444b6f4b7a6f4638334a34616e7732696b67415965304a77746f62556135506649616232354c316c332d4b4d654835376d55686d4e4f4d733d', 1798184907.221757, 1798184907.221757, NULL, NULL, 1798184907.228234, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('ae72871c-e181-43d2-8497-fee6a4adb577', 'acme', 'ae72871c-e181-43d2-8497-fee6a4adb577', NULL, NULL, 'ae72871c-e181-43d2-8497-fee6a4adb577', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798184907.274787, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c52516f76716643322d5a764e6e5050467654575559484152526c6d66426344414c6169703656476f593261327a4c394953796a3479306d764e33656458566e5633754d455f32316549666e6d54462d6145616f4c7133664a504557373648424747325a4c4237756647676f3d', 1798184907.274787, 1798184907.274787, 1798184907.279748, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('a969b40b-8115-4c22-a7bd-078fc7cded2a', 'acme', 'a969b40b-8115-4c22-a7bd-078fc7cded2a', NULL, NULL, 'a969b40b-8115-4c22-a7bd-078fc7cded2a', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798184907.2853599, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798184917.282534,"request_digest":"01c90ed1522d62a86f76c3d366d60924"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c685f4c38594b49485a335851345a56386d5141785f3056645a4b57396352316653704c794d5a686d6c337a684c74554c42696d5a445a6d38346b5942724d4a38626e72686c794c304a556c4864494c5f47707a665945334c456e62575a4d4d5a7541314f4c7355584d6b434e56383d', 1798184907.2853599, NULL, NULL, NULL, NULL, 1798184917.282534, NULL, NULL);
INSERT INTO public.workers VALUES ('2644fc33-7268-4a3d-8dab-b4aa47e0bc23', 'loom', '["default"]', 200, 1798184906.066688, 1798184921.066688);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cache
    ADD CONSTRAINT cache_pkey PRIMARY KEY (tenant_id, key);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (task_id, seq);
ALTER TABLE ONLY public.model_paces
    ADD CONSTRAINT model_paces_pkey PRIMARY KEY (model);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY public.patches
    ADD CONSTRAINT patches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (tenant_id, session_id, user_id);
ALTER TABLE ONLY public.taskloom_version
    ADD CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX artifacts_by_session ON public.artifacts USING btree (session_id, tenant_id, created_at);
CREATE INDEX cache_expiring ON public.cache USING btree (expires_at);
CREATE INDEX ix_artifacts_task_id ON public.artifacts USING btree (task_id);
CREATE UNIQUE INDEX ix_patches_task_id ON public.patches USING btree (task_id);
CREATE INDEX ix_questions_task_id ON public.questions USING btree (task_id);
CREATE INDEX ix_webhooks_task_id ON public.webhooks USING btree (task_id);
CREATE UNIQUE INDEX journal_steps_happen_once ON public.journal USING btree (task_id, key) WHERE (key IS NOT NULL);
CREATE INDEX notices_by_session ON public.notices USING btree (session_id, tenant_id);
CREATE INDEX patches_by_session ON public.patches USING btree (session_id, tenant_id, created_at, id);
CREATE INDEX patches_held ON public.patches USING btree (tenant_id, created_at) WHERE ((status)::text = 'pending'::text);
CREATE INDEX patches_newest ON public.patches USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX patches_one_per_key ON public.patches USING btree (session_id, tenant_id, owner_id, merge_key) WHERE (((status)::text = 'applied'::text) AND ((merge_strategy)::text = 'replace'::text));
CREATE INDEX questions_by_root ON public.questions USING btree (root_id);
CREATE INDEX questions_by_status ON public.questions USING btree (tenant_id, status, created_at);
CREATE UNIQUE INDEX questions_by_token ON public.questions USING btree (token) WHERE (token IS NOT NULL);
CREATE INDEX questions_expiring ON public.questions USING btree (expires_at) WHERE ((status)::text = 'pending'::text);
CREATE INDEX questions_newest ON public.questions USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX schedules_by_name ON public.schedules USING btree (tenant_id, name);
CREATE INDEX schedules_due ON public.schedules USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX tasks_backlog ON public.tasks USING btree (lane, precedence, rank, created_at) WHERE ((state)::text = 'ready'::text);
CREATE INDEX tasks_by_agent ON public.tasks USING btree (agent, tenant_id, created_at, id);
CREATE INDEX tasks_by_parent ON public.tasks USING btree (parent_id, tenant_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tasks_by_root ON public.tasks USING btree (root_id, tenant_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX tasks_by_session ON public.tasks USING btree (session_id, tenant_id, created_at, id);
CREATE INDEX tasks_by_state ON public.tasks USING btree (state, tenant_id, created_at, id) WHERE ((state)::text <> 'complete'::text);
CREATE INDEX tasks_deadlines ON public.tasks USING btree (deadline_at) WHERE (deadline_at IS NOT NULL);
CREATE INDEX tasks_ended_roots ON public.tasks USING btree (ended_at) WHERE ((ended_at IS NOT NULL) AND (parent_id IS NULL));
CREATE INDEX tasks_newest ON public.tasks USING btree (tenant_id, created_at, id);
CREATE UNIQUE INDEX tasks_one_turn_at_a_time ON public.tasks USING btree (tenant_id, session_id) WHERE (is_turn AND ((state)::text = ANY ((ARRAY['ready'::character varying, 'admitted'::character varying, 'running'::character varying, 'waiting'::character varying, 'paused'::character varying])::text[])));
CREATE INDEX tasks_to_wake ON public.tasks USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX tasks_turns ON public.tasks USING btree (session_id, tenant_id, started_at) WHERE is_turn;
CREATE INDEX tasks_unsettled ON public.tasks USING btree (session_id, tenant_id) WHERE unsettled;
CREATE INDEX webhooks_due ON public.webhooks USING btree (receiver, next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX webhooks_newest ON public.webhooks USING btree (tenant_id, created_at, id);
CREATE INDEX webhooks_pending ON public.webhooks USING btree (session_id, tenant_id) WHERE ((status)::text = 'pending'::text);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.patches
    ADD CONSTRAINT patches_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
