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
INSERT INTO public.api_keys VALUES ('ca8746d85ef6', 'acme', 'e889d3f8ef3ae2d7562c0d314001c8210ba500468c0cc9e84c2ca6d710be4edd', NULL, '["*"]', 1798183187.725683, NULL);
INSERT INTO public.artifacts VALUES ('361fa57f-6fbe-4398-b23c-12a555d6a8bc', 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183189.445023);
INSERT INTO public.artifacts VALUES ('c4f572eb-53b6-4988-9757-495985d67097', 'b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 'acme', 'b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183189.658189);
INSERT INTO public.artifacts VALUES ('e6733013-7fbb-4a3a-8443-a29503a1c48f', 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 'acme', 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183189.750165);
INSERT INTO public.artifacts VALUES ('134c8bd7-9d99-4621-bf51-cd4f9af5254c', 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 'acme', 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183190.013628);
INSERT INTO public.artifacts VALUES ('7ba4587d-aa76-434a-a339-2cb6306da2c6', '2b6cfc0c-2487-4572-992c-df3dfe6a9526', 'acme', '2b6cfc0c-2487-4572-992c-df3dfe6a9526', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183190.25614);
INSERT INTO public.artifacts VALUES ('e03dfdbd-ce1a-4f09-8944-8040181584d9', 'e437c4d4-9b5f-4ebe-be3b-08d192da8bd5', 'acme', '4bc3d74b-a2bd-4555-8e46-0055687628e5', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183190.610632);
INSERT INTO public.artifacts VALUES ('ceb7e53a-a551-484b-ac86-45aa3f42e7cf', '24b4c961-5b0a-4b27-b366-c03a0c8fddea', 'acme', 'busy', NULL, 'file.txt', 'text/plain', 4, '\x46494c45', 1798183191.242538);
INSERT INTO public.inbox VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 'steering:2e4f73e4e57e472a8bb8443754d39297', 'acme', NULL, '{"kind":"user_message","text":"STEERED"}', true, 1798183191.062703);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183188.9390259);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":128.9}', 1798183189.067901);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":282.8,"prompt":[{"role":"user","content":"complete"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798183189.430157);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":28.7,"retries":0,"cached":false,"artifacts":[{"id":"361fa57f-6fbe-4398-b23c-12a555d6a8bc","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183189.47819);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":13.1,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2}}', 1798183189.497264);
INSERT INTO public.journal VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 6, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":577.6,"stats":{"messages":5}}', 1798183189.516624);
INSERT INTO public.journal VALUES ('b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183189.590533);
INSERT INTO public.journal VALUES ('b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":36.2}', 1798183189.626783);
INSERT INTO public.journal VALUES ('b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":12.6,"prompt":[{"role":"user","content":"failed"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798183189.643228);
INSERT INTO public.journal VALUES ('b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":13.5,"retries":0,"cached":false,"artifacts":[{"id":"c4f572eb-53b6-4988-9757-495985d67097","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183189.660453);
INSERT INTO public.journal VALUES ('b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":77.7,"stats":null}', 1798183189.668255);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183189.694414);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":14.5}', 1798183189.708955);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798183189.732767);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":16.9,"retries":0,"cached":false,"artifacts":[{"id":"e6733013-7fbb-4a3a-8443-a29503a1c48f","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183189.76485);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":11.1,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}', 1798183189.786572);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"690f3596-e238-4681-85c2-f3aa8cdd74f4"}', 1798183189.805731);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798183189.811618);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 8, 'acme', 'cancel.requested', NULL, '""', 0, '{}', 1798183189.851003);
INSERT INTO public.journal VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 9, 'acme', 'task.ended', NULL, '""', 0, '{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":156.6,"stats":null}', 1798183189.851003);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183189.880301);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":65.7}', 1798183189.946027);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":8.3,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798183189.994653);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":9.4,"retries":0,"cached":false,"artifacts":[{"id":"134c8bd7-9d99-4621-bf51-cd4f9af5254c","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183190.023654);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":9.4,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}', 1798183190.060503);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 6, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"mail","approval_id":"cd138631-ffb8-479a-ae62-34ca734fb492"}', 1798183190.0697649);
INSERT INTO public.journal VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798183190.086289);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183190.138511);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":20.0}', 1798183190.158557);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":38.5,"prompt":[{"role":"user","content":"asking"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798183190.22069);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.6,"retries":0,"cached":false,"artifacts":[{"id":"7ba4587d-aa76-434a-a339-2cb6306da2c6","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183190.261274);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 5, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":8.8,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6}}', 1798183190.28045);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 6, 'acme', 'input.requested', NULL, '""', 0, '{"reason":"await_input","tool":null}', 1798183190.310716);
INSERT INTO public.journal VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 7, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"await_input"}', 1798183190.333138);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":30.4}', 1798183190.405002);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":16.1,"prompt":[{"role":"user","content":"parent"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11}}', 1798183190.452998);
INSERT INTO public.journal VALUES ('e437c4d4-9b5f-4ebe-be3b-08d192da8bd5', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183190.467731);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"e437c4d4-9b5f-4ebe-be3b-08d192da8bd5","agent":"lead","tool":null}', 1798183190.467731);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 4047589add7d"', 1, '{"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"e437c4d4-9b5f-4ebe-be3b-08d192da8bd5","status":"pending"},"usage":{"tool_calls":1}}', 1798183190.467731);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":12.2,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6}}', 1798183190.523854);
INSERT INTO public.journal VALUES ('e437c4d4-9b5f-4ebe-be3b-08d192da8bd5', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":60.6}', 1798183190.52829);
INSERT INTO public.journal VALUES ('e437c4d4-9b5f-4ebe-be3b-08d192da8bd5', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.3,"prompt":[{"role":"user","content":"running"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}', 1798183190.568364);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798183190.585766);
INSERT INTO public.journal VALUES ('e437c4d4-9b5f-4ebe-be3b-08d192da8bd5', 4, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":27.3,"retries":0,"cached":false,"artifacts":[{"id":"e03dfdbd-ce1a-4f09-8944-8040181584d9","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183190.621149);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":78.9}', 1798183190.733061);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":22.5,"prompt":[{"role":"user","content":"gated"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18}}', 1798183190.802768);
INSERT INTO public.journal VALUES ('0ac2920e-3fa0-42f9-9d2b-18551f16dfe7', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183190.818451);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 4, 'acme', 'child.spawned', NULL, '""', 0, '{"child_id":"0ac2920e-3fa0-42f9-9d2b-18551f16dfe7","agent":"lead","tool":null}', 1798183190.818451);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 5, 'acme', 'tool.finished', 'tool:0', '"tasks.spawn 1e0b90afa83b"', 1, '{"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"0ac2920e-3fa0-42f9-9d2b-18551f16dfe7","status":"pending"},"usage":{"tool_calls":1}}', 1798183190.818451);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 6, 'acme', 'model.replied', 'model:1', '""', 2, '{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":11.3,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6}}', 1798183190.858783);
INSERT INTO public.journal VALUES ('0ac2920e-3fa0-42f9-9d2b-18551f16dfe7', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":54.9}', 1798183190.873394);
INSERT INTO public.journal VALUES ('0ac2920e-3fa0-42f9-9d2b-18551f16dfe7', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":11.1,"prompt":[{"role":"user","content":"quick"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2}}', 1798183190.922962);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 7, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"children"}', 1798183190.943688);
INSERT INTO public.journal VALUES ('0ac2920e-3fa0-42f9-9d2b-18551f16dfe7', 4, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":129.3,"stats":{"messages":3}}', 1798183190.947768);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 8, 'acme', 'patch.held', NULL, '""', 0, '{"patch_id":"30af9e82-e067-4276-8bc9-ae44b4adf0b9","child_id":"0ac2920e-3fa0-42f9-9d2b-18551f16dfe7"}', 1798183190.947769);
INSERT INTO public.journal VALUES ('18c407c4-a67e-4608-adbe-361d72cd2026', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":39.1}', 1798183191.019859);
INSERT INTO public.journal VALUES ('18c407c4-a67e-4608-adbe-361d72cd2026', 3, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":34.1,"prompt":[{"role":"user","content":"charging"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6}}', 1798183191.090746);
INSERT INTO public.journal VALUES ('18c407c4-a67e-4608-adbe-361d72cd2026', 4, 'acme', 'tool.intended', 'tool:0/intent:0', '"charge 44136fa355b3"', 1, '{"tool":"charge","args":{},"idempotent":false}', 1798183191.12465);
INSERT INTO public.journal VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183190.3745708);
INSERT INTO public.journal VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183190.654152);
INSERT INTO public.journal VALUES ('18c407c4-a67e-4608-adbe-361d72cd2026', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183190.980772);
INSERT INTO public.journal VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 2, 'acme', 'steering.received', NULL, '""', 0, '{"kind":"user_message","text":"STEERED"}', 1798183191.062703);
INSERT INTO public.journal VALUES ('619de12b-7636-462d-86fc-7c415862e78a', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183191.161601);
INSERT INTO public.journal VALUES ('15955598-b2c9-4a6a-843d-1f0185e7d053', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183191.3781579);
INSERT INTO public.journal VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183191.0067189);
INSERT INTO public.journal VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 3, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":119.7}', 1798183191.126443);
INSERT INTO public.journal VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 4, 'acme', 'inbox.read', 'inbox:0', '""', 1, '{"messages":[{"kind":"user_message","text":"STEERED"}]}', 1798183191.180809);
INSERT INTO public.journal VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 5, 'acme', 'model.replied', 'model:0', '""', 1, '{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.5,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9}}', 1798183191.218545);
INSERT INTO public.journal VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 6, 'acme', 'tool.finished', 'tool:0', '"lookup dd37f6f2c7b4"', 1, '{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":24.5,"retries":0,"cached":false,"artifacts":[{"id":"ceb7e53a-a551-484b-ac86-45aa3f42e7cf","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}', 1798183191.261023);
INSERT INTO public.journal VALUES ('d4e758df-16dc-41bf-ae2b-80a7e0c9c700', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183191.407347);
INSERT INTO public.journal VALUES ('d4e758df-16dc-41bf-ae2b-80a7e0c9c700', 2, 'acme', 'pause.requested', NULL, '""', 0, '{}', 1798183191.497983);
INSERT INTO public.journal VALUES ('d4e758df-16dc-41bf-ae2b-80a7e0c9c700', 3, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"requested"}', 1798183191.497983);
INSERT INTO public.journal VALUES ('bd11a072-b572-4a46-b83d-cc2c5b5a7fc5', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183191.654759);
INSERT INTO public.journal VALUES ('1c5ab1b5-275e-443b-bdd7-c324d520e451', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798183191.691069);
INSERT INTO public.patches VALUES ('30af9e82-e067-4276-8bc9-ae44b4adf0b9', '0ac2920e-3fa0-42f9-9d2b-18551f16dfe7', 'acme', '19cae6a7-e05b-4f39-bcba-34a6910b6e93', NULL, '', 'pending', 'human_gated', NULL, '{"digest":"done","facts":null,"artifacts":[]}', 1798183190.818451, 1798183190.947769, NULL);
INSERT INTO public.questions VALUES ('690f3596-e238-4681-85c2-f3aa8cdd74f4', 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 'acme', 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 'expired', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798183189.805731, NULL);
INSERT INTO public.questions VALUES ('cd138631-ffb8-479a-ae62-34ca734fb492', 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 'acme', 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 'pending', NULL, '{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}', '{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}', NULL, 1798183190.0697649, NULL);
INSERT INTO public.questions VALUES ('39625f55-229e-4164-810a-b35b2e35965f', '2b6cfc0c-2487-4572-992c-df3dfe6a9526', 'acme', '2b6cfc0c-2487-4572-992c-df3dfe6a9526', '2b6cfc0c-2487-4572-992c-df3dfe6a9526', 'pending', 'rt_wfbE0V7C9i8K89me1GmgwA9FaelnLRW8', '{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}', '{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}', NULL, 1798183190.310716, NULL);
INSERT INTO public.schedules VALUES ('4676b64d-2a5c-41e2-b185-ead4437756d3', 'acme', 'nightly', '0 3 29 2 *', 'UTC', 'skip', '{"agent":"lead","query":"quick"}', '["*"]', NULL, false, 1835406000, NULL, 1798183191.632571);
INSERT INTO public.taskloom_version VALUES ('0001');
INSERT INTO public.tasks VALUES ('c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'acme', 'old', NULL, NULL, 'c9fc8d99-ce1b-48c9-879a-5cf139f3debb', 'lead', NULL, 'default', 'default acme lead ', 'complete', true, 'complete', false, NULL, 0, 1798183188.9390259, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:0', 6, 0, 0, 0, 1, 0, 0, 'answer_complete', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"complete"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[{"id":"361fa57f-6fbe-4398-b23c-12a555d6a8bc","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798183188.9390259, 1798183188.9390259, 1798183189.003171, 1798183189.067901, NULL, NULL, NULL, 1798183189.516624);
INSERT INTO public.tasks VALUES ('b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 'acme', 'b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', NULL, NULL, 'b5c0dcfd-9bfb-4d63-805d-4c0f7327deda', 'lead', NULL, 'default', 'default acme lead ', 'failed', true, 'failed', false, NULL, 0, 1798183189.590533, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:1', 5, 0, 0, 0, 1, 0, 0, 'budget_exhausted', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"c22ba76f509ab7135aa51e7adb5c80d5"}', '{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"failed"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"c4f572eb-53b6-4988-9757-495985d67097","name":"file.txt","type":"text/plain","size":4}]}', '{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}', NULL, 1798183189.590533, 1798183189.590533, 1798183189.623098, 1798183189.626783, NULL, NULL, NULL, 1798183189.668255);
INSERT INTO public.tasks VALUES ('b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 'acme', 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', NULL, NULL, 'b328f4b2-7b42-4d0a-9a5d-fe1c13263354', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'cancelled', false, NULL, 0, 1798183189.694414, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:2', 9, 0, 0, 0, 1, 0, 0.03938484191894531, 'cancelled', '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"26b9868961f2dea40bd716cb28d9633c"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"approval"}', '{}', NULL, NULL, '{"answer":"","output":null,"artifacts":[{"id":"e6733013-7fbb-4a3a-8443-a29503a1c48f","name":"file.txt","type":"text/plain","size":4}]}', NULL, NULL, 1798183189.694414, 1798183189.694414, 1798183189.707952, 1798183189.708955, NULL, NULL, NULL, 1798183189.851003);
INSERT INTO public.tasks VALUES ('24b4c961-5b0a-4b27-b366-c03a0c8fddea', 'acme', 'busy', NULL, NULL, '24b4c961-5b0a-4b27-b366-c03a0c8fddea', 'single', NULL, 'default', 'default acme single ', 'running', true, 'running', true, NULL, 0, 1798183191.0067189, 1, 1, 0, 0, 'f440c25f-78e8-440a-ade6-8750cd303974', 'f440c25f-78e8-440a-ade6-8750cd303974:10', 6, 0, 0, 0, 1, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b5849724738705a3330346e6f4875326a3339746a59474a5072622d555a74386764445859312d69414d4561363169537a6858356a6b36726946423874444c705038554e4b794a52514b5a454b5a355142505541416675477052716745756e7946684b6e396d766835574d704d3d', 1798183191.0067189, 1798183191.0067189, 1798183191.048613, 1798183191.126443, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 'acme', 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', NULL, NULL, 'b3566d1a-ddaf-4ceb-8cbf-55bdec971b82', 'lead', NULL, 'default', 'default acme lead ', 'approval', true, 'paused', true, NULL, 0, 1798183189.880301, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:3', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"26b9868961f2dea40bd716cb28d9633c"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{}', '{"query":"approval"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"cd138631-ffb8-479a-ae62-34ca734fb492","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}', NULL, NULL, '\x67414141414142724c686b564e46514f5a67615957346c5a6b7a555972437842444c71675648556d48784c486135504a3372626d654b72565439756831453532654d78374e564155314d4f616f704c5a7345447165343979387a316172746342737369393237487235664c654e2d6e766d657746324b773d', 1798183189.880301, 1798183189.880301, 1798183189.897131, 1798183189.946027, 1798183190.086289, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('2b6cfc0c-2487-4572-992c-df3dfe6a9526', 'acme', '2b6cfc0c-2487-4572-992c-df3dfe6a9526', NULL, NULL, '2b6cfc0c-2487-4572-992c-df3dfe6a9526', 'lead', NULL, 'default', 'default acme lead ', 'asking', true, 'paused', true, NULL, 0, 1798183190.138511, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:4', 7, 0, 0, 0, 1, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"e627c07ab80d0d5eccec2f11609f1710"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}', '{}', '{"query":"asking"}', '{}', NULL, '{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_wfbE0V7C9i8K89me1GmgwA9FaelnLRW8"}', NULL, NULL, '\x67414141414142724c686b577534517837764c682d32454656535f7763695a767048774543315f7248534b56686238316b5075544a4f39584250474d376b7569666f79653076305a794b344350764152656a755676425f367844535f67454b5f615937505a5549504e394b556b326a2d5f6b4f63765a303d', 1798183190.138511, 1798183190.138511, 1798183190.154745, 1798183190.158557, 1798183190.333138, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('4bc3d74b-a2bd-4555-8e46-0055687628e5', 'acme', '4bc3d74b-a2bd-4555-8e46-0055687628e5', NULL, NULL, '4bc3d74b-a2bd-4555-8e46-0055687628e5', 'lead', NULL, 'default', 'default acme lead ', 'parent', true, 'waiting', true, NULL, 0, 1798183190.3745708, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:5', 7, 0, 0, 1, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"0420237be608ea24511907f4ada14021"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}', '{"children":[{"task_ids":["e437c4d4-9b5f-4ebe-be3b-08d192da8bd5"]}]}', '{"query":"parent"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b57634d6a792d726d5f7a654472465248514b6945736253396175493256316d6b4e2d3068636d4f726a4d386538774b4a506c306e66333077445359544f765a6b344665466c6a3959762d315330674d623535367679646254654335374f36633242697a4254444a58486935553d', 1798183190.3745708, 1798183190.3745708, 1798183190.402113, 1798183190.405002, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('e437c4d4-9b5f-4ebe-be3b-08d192da8bd5', 'acme', '4bc3d74b-a2bd-4555-8e46-0055687628e5', NULL, '4bc3d74b-a2bd-4555-8e46-0055687628e5', '4bc3d74b-a2bd-4555-8e46-0055687628e5', 'lead', NULL, 'default', 'default acme lead ', 'running', false, 'running', true, NULL, 0, 1798183190.3745708, 1, 1, 0, 0, 'f440c25f-78e8-440a-ade6-8750cd303974', 'f440c25f-78e8-440a-ade6-8750cd303974:6', 4, 0, 0, 0, 1, 0, 0, NULL, '{"ancestors":["4bc3d74b-a2bd-4555-8e46-0055687628e5"],"payers":["4bc3d74b-a2bd-4555-8e46-0055687628e5"],"cancelled_with":["4bc3d74b-a2bd-4555-8e46-0055687628e5"],"scopes":["*"],"max_depth":2,"max_total":50,"retained":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"running"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b57634d6a792d726d5f7a654472465248514b6945736253396175493256316d6b4e2d3068636d4f726a4d386538774b4a506c306e66333077445359544f765a6b344665466c6a3959762d315330674d623535367679646254654335374f36633242697a4254444a58486935553d', 1798183190.467731, 1798183190.467731, 1798183190.524812, 1798183190.52829, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('19cae6a7-e05b-4f39-bcba-34a6910b6e93', 'acme', '19cae6a7-e05b-4f39-bcba-34a6910b6e93', NULL, NULL, '19cae6a7-e05b-4f39-bcba-34a6910b6e93', 'lead', NULL, 'default', 'default acme lead ', 'gated', true, 'waiting', true, NULL, 0, 1798183190.654152, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:7', 8, 0, 0, 1, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"1d6309d95875b8a262b1983e0537edde"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0}', '{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}', '{"children":[{"task_ids":["0ac2920e-3fa0-42f9-9d2b-18551f16dfe7"]}]}', '{"query":"gated"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b5763506f6b2d346159516d4b5943384e6d59525550757872517451445f7a39666f726846335578702d72786a414f597654794d6e6a377452366e6270536d48434c6b456d4e42715965454235754c4f6b424452524c484572454a54763965374a4156564430426432303353633d', 1798183190.654152, 1798183190.654152, 1798183190.696768, 1798183190.733061, 1798183190.947769, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('18c407c4-a67e-4608-adbe-361d72cd2026', 'acme', '18c407c4-a67e-4608-adbe-361d72cd2026', NULL, NULL, '18c407c4-a67e-4608-adbe-361d72cd2026', 'lead', NULL, 'default', 'default acme lead ', 'charging', true, 'running', true, NULL, 0, 1798183190.980772, 1, 1, 0, 0, 'f440c25f-78e8-440a-ade6-8750cd303974', 'f440c25f-78e8-440a-ade6-8750cd303974:9', 4, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"f17e59a74c423565a99cd56857c8cc06"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"charging"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b576d575646342d74504e6131372d666c374f7756715361474f4d685274346672747847564237574e317a61646b3377656666704e7863395739776371397732305f6d6730303264763261794f306b432d707053354d4d5152374766754b76516a714c78666e55776f766e646f3d', 1798183190.980772, 1798183190.980772, 1798183191.008002, 1798183191.019859, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('619de12b-7636-462d-86fc-7c415862e78a', 'acme', 'busy', NULL, NULL, '619de12b-7636-462d-86fc-7c415862e78a', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'blocked', true, NULL, 0, 1798183191.161601, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b587058735a596377673158644c2d37627337556f4d4158694a75574c687941794c635f784d344a5358373749614263334339512d73616761454e61376d504454385a776864345842757068766d504e2d683056566d504c6345695f5f41392d384f3875315465696e53674c413d', 1798183191.161601, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('15955598-b2c9-4a6a-843d-1f0185e7d053', 'acme', '15955598-b2c9-4a6a-843d-1f0185e7d053', NULL, NULL, '15955598-b2c9-4a6a-843d-1f0185e7d053', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'ready', true, NULL, 0, 1798183191.3781579, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"e8225ba4d965a8ced352ea0475c109d8"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b58755073566f4d775a5050705a784d7865485f593048694954476b4962706e445f746e474c754745623377474639353954796b784d72746e693651617774394c7058564d7a574e4432366d44534d4b39596142737976646546685972716765716e5a7a486367682d6d4364513d', 1798183191.3781579, 1798183191.3781579, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('0ac2920e-3fa0-42f9-9d2b-18551f16dfe7', 'acme', '19cae6a7-e05b-4f39-bcba-34a6910b6e93', NULL, '19cae6a7-e05b-4f39-bcba-34a6910b6e93', '19cae6a7-e05b-4f39-bcba-34a6910b6e93', 'lead', NULL, 'default', 'default acme lead ', 'quick', false, 'complete', true, NULL, 0, 1798183190.654152, 1, 1, 0, 0, NULL, 'f440c25f-78e8-440a-ade6-8750cd303974:8', 4, 0, 0, 0, 0, 1, 0, 'answer_complete', '{"ancestors":["19cae6a7-e05b-4f39-bcba-34a6910b6e93"],"payers":["19cae6a7-e05b-4f39-bcba-34a6910b6e93"],"cancelled_with":["19cae6a7-e05b-4f39-bcba-34a6910b6e93"],"gate_id":"0ac2920e-3fa0-42f9-9d2b-18551f16dfe7","scopes":["*"],"max_depth":2,"max_total":50,"merge_strategy":"human_gated","retained":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}', '{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, '{"answer":"done","output":null,"artifacts":[]}', NULL, NULL, 1798183190.818451, 1798183190.818451, 1798183190.863154, 1798183190.873394, 1798183190.947769, NULL, NULL, 1798183190.947768);
INSERT INTO public.tasks VALUES ('d4e758df-16dc-41bf-ae2b-80a7e0c9c700', 'acme', 'd4e758df-16dc-41bf-ae2b-80a7e0c9c700', NULL, NULL, 'd4e758df-16dc-41bf-ae2b-80a7e0c9c700', 'single', NULL, 'default', 'default acme single ', 'quick', true, 'paused', true, 'pause', 0, 1798183191.407347, 0, 0, 0, 0, NULL, NULL, 3, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"e8225ba4d965a8ced352ea0475c109d8"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, '{"reason":"requested","payload":null,"resume_token":null}', NULL, NULL, '\x67414141414142724c686b585377596c504f37532d536a67316e715a476c4f534b76744f366d6769524a53464d456d6f467167446a465f6749696e7663397947494f753944437238457a65304f6d33324e7330466c6c48754a5f68542d646a69786238597a73366e563267534e566d4f6758354d68766b3d', 1798183191.407347, 1798183191.407347, NULL, NULL, 1798183191.497983, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('bd11a072-b572-4a46-b83d-cc2c5b5a7fc5', 'acme', 'bd11a072-b572-4a46-b83d-cc2c5b5a7fc5', NULL, NULL, 'bd11a072-b572-4a46-b83d-cc2c5b5a7fc5', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'admitted', true, NULL, 0, 1798183191.654759, 1, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"8e27d61db95b305935d3dfc605ee32b8"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b586630677a316c3338434d44334d38617641585173716f77516c7542685374653176453931693858444344736765656873367857667a4e6d6a43774e51517043674470656571385446566e565a697238684844763137694b756e6d376f7274364c4632447a5237593231736f3d', 1798183191.654759, 1798183191.654759, 1798183191.677376, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES ('1c5ab1b5-275e-443b-bdd7-c324d520e451', 'acme', '1c5ab1b5-275e-443b-bdd7-c324d520e451', NULL, NULL, '1c5ab1b5-275e-443b-bdd7-c324d520e451', 'lead', NULL, 'default', 'default acme lead ', 'quick', true, 'scheduled', true, NULL, 0, 1798183191.691069, 0, 0, 0, 0, NULL, NULL, 1, 0, 0, 0, 0, 0, 0, NULL, '{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"run_at":1798183201.681203,"request_digest":"3e322618de93e259cd396e29a420ed84"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}', NULL, '{"query":"quick"}', '{}', NULL, NULL, NULL, NULL, '\x67414141414142724c686b584444634d4931796877497056796b742d6e6f63565443446d627865347872496a62377a443861707357647936463661626834623454726a624a76504b3235386546685872696434516c495068796f32754d6d556f6147784573594349634f735a55774d7653757a594e6a733d', 1798183191.691069, NULL, NULL, NULL, NULL, 1798183201.681203, NULL, NULL);
INSERT INTO public.workers VALUES ('f440c25f-78e8-440a-ade6-8750cd303974', 'loom', '["default"]', 200, 1798183187.536668, 1798183206.290502);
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
