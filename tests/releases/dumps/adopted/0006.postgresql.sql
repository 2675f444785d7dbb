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
INSERT INTO taskloom.api_keys VALUES ('98db03464ab1', 'acme', 'cd4da8f61a656588ee7528ba8689e14cfe03c5841a30e0a92a094708976c29cf', NULL, '["*"]', 1798862306.812825, NULL, '["admin"]');
INSERT INTO taskloom.audit VALUES ('cb679b1d-f5ee-4f32-8ee6-a077abdf5900', 'acme', 'command line', 'key.create', NULL, NULL, NULL, '{"key_id":"98db03464ab1","roles":["admin"],"scopes":["*"]}', 1798862306.82203);
INSERT INTO taskloom.audit VALUES ('327bf323-f2c2-496b-8070-a48ab5c41a91', 'acme', 'key:98db03464ab1', 'task.submit', NULL, '285658bc-2888-467a-bd98-699941034847', NULL, '{"agent":"pydantic-ai"}', 1798862307.093541);
INSERT INTO taskloom.audit VALUES ('7d5485f4-03d6-4dbf-930d-34bcac7717bc', 'acme', 'key:98db03464ab1', 'task.submit', NULL, '2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', NULL, '{"agent":"openai-agents"}', 1798862307.276866);
INSERT INTO taskloom.audit VALUES ('4f116397-9049-4b1d-b138-dbe4c44a69c1', 'acme', 'key:98db03464ab1', 'task.submit', NULL, '5361e56a-0a4b-48ed-aaa0-5a8d753acb20', NULL, '{"agent":"langchain"}', 1798862307.375809);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862307.09354);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":27.8}', 1798862307.121334);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 3, 'acme', 'model.replied', 'model:0', '"@0#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":154,"output_tokens":18,"cost_usd":0.000452},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\": \"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":9.3,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"parts":[{"tool_name":"lookup","args":"{\"key\": \"a\"}","tool_call_id":"call_s0_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"},{"tool_name":"ask","args":"{\"question\": \"x\"}","tool_call_id":"call_s0_1","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":154,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":18,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-02T03:58:27.160771Z","request_timestamp":"2027-01-02T03:58:27.154380Z","duration":"PT0.007965S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:44509/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}', 1798862307.1627657);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 4, 'acme', 'tool.finished', 'tool:0', '"lookup 15abefcb685c@1.2adfcb6b93#0"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":{"value":"A"},"latency_ms":5.9,"retries":0,"cached":false,"artifacts":[]}', 1798862307.1758835);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 5, 'acme', 'model.replied', 'model:1', '"@1.0daa750c83.0/0~c7d253870a-32dab36371.0/0#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":154,"output_tokens":9,"cost_usd":0.00038},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":13.4,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"parts":[{"tool_name":"lookup","args":"{\"key\": \"b\"}","tool_call_id":"call_s0_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":154,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":9,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-02T03:58:27.195091Z","request_timestamp":"2027-01-02T03:58:27.184750Z","duration":"PT0.011312S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:44509/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}', 1798862307.1962287);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 6, 'acme', 'tool.finished', 'tool:2', '"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-32dab36371.0/1.2adfcb6b93#0"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":{"value":"B"},"latency_ms":0.8,"retries":0,"cached":false,"artifacts":[]}', 1798862307.2007246);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 7, 'acme', 'model.replied', 'model:2', '"@1.0daa750c83.0/0~c7d253870a-32dab36371.0/1#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":209,"output_tokens":9,"cost_usd":0.00049},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\": 5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":5.9,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1","tool:2"]},"kept":{"parts":[{"tool_name":"refund","args":"{\"cents\": 5}","tool_call_id":"call_s1_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":209,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":9,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-02T03:58:27.214548Z","request_timestamp":"2027-01-02T03:58:27.210371Z","duration":"PT0.005097S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:44509/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}', 1798862307.215784);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 8, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"refund","approval_id":"c96a1df3-43d7-40aa-9db9-8f25b50674ac"}', 1798862307.2270129);
INSERT INTO taskloom.journal VALUES ('285658bc-2888-467a-bd98-699941034847', 9, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862307.23602);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862307.276865);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":5.0}', 1798862307.281816);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 3, 'acme', 'model.replied', 'model:0', '"@0#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":137,"output_tokens":18,"cost_usd":0.000418},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\": \"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":13.5,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"id":"resp_4","output":[{"arguments":"{\"key\": \"a\"}","call_id":"call_s0_0","name":"lookup","type":"function_call","id":"fc_4_0","status":"completed"},{"arguments":"{\"question\": \"x\"}","call_id":"call_s0_1","name":"ask","type":"function_call","id":"fc_4_1","status":"completed"}],"usage":{"input_tokens":137,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":18,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":155}}}', 1798862307.305693);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 4, 'acme', 'tool.finished', 'tool:0', '"lookup 15abefcb685c@1.2adfcb6b93#0"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":{"value":"A"},"latency_ms":2.2,"retries":0,"cached":false,"artifacts":[]}', 1798862307.3167);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 5, 'acme', 'model.replied', 'model:1', '"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/0#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":137,"output_tokens":9,"cost_usd":0.000346},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":7.9,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"id":"resp_5","output":[{"arguments":"{\"key\": \"b\"}","call_id":"call_s0_0","name":"lookup","type":"function_call","id":"fc_5_0","status":"completed"}],"usage":{"input_tokens":137,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":146}}}', 1798862307.32577);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 6, 'acme', 'tool.finished', 'tool:2', '"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1.2adfcb6b93#0"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":{"value":"B"},"latency_ms":6.6,"retries":0,"cached":false,"artifacts":[]}', 1798862307.3427331);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 7, 'acme', 'model.replied', 'model:2', '"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":189,"output_tokens":9,"cost_usd":0.00045},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\": 5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":4.4,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1",{"role":"tool","content":"{''value'': ''B''}"}]},"kept":{"id":"resp_6","output":[{"arguments":"{\"cents\": 5}","call_id":"call_s1_0","name":"refund","type":"function_call","id":"fc_6_0","status":"completed"}],"usage":{"input_tokens":189,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":198}}}', 1798862307.35101);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 8, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"refund","approval_id":"5c6f3ed5-734b-4ff8-a6a4-64739c2750ca"}', 1798862307.357241);
INSERT INTO taskloom.journal VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 9, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862307.360322);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":6.4}', 1798862307.382184);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 3, 'acme', 'model.replied', 'model:0', '"@0#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":128,"output_tokens":18,"cost_usd":0.0004},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\":\"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\":\"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":18.9,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d48c-804d-73e8-956f-5b0e74288791","tool_calls":[{"type":"tool_call","id":"call_s0_0","name":"lookup","args":{"key":"a"}},{"type":"tool_call","id":"call_s0_1","name":"ask","args":{"question":"x"}}],"usage_metadata":{"input_tokens":128,"output_tokens":18,"total_tokens":146,"input_token_details":{},"output_token_details":{}}}}', 1798862307.416338);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 4, 'acme', 'tool.finished', 'tool:0', '"lookup 15abefcb685c@1.2adfcb6b93#0"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":"{\"value\": \"A\"}","latency_ms":19.5,"retries":0,"cached":false,"artifacts":[]}', 1798862307.4427252);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 5, 'acme', 'model.replied', 'model:1', '"@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/0#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":127,"output_tokens":9,"cost_usd":0.000326},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\":\"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":20.1,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d48c-806f-73f7-ad30-aef61c58be79","tool_calls":[{"type":"tool_call","id":"call_s0_0","name":"lookup","args":{"key":"b"}}],"usage_metadata":{"input_tokens":127,"output_tokens":9,"total_tokens":136,"input_token_details":{},"output_token_details":{}}}}', 1798862307.4544902);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 6, 'acme', 'tool.finished', 'tool:2', '"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/1.2adfcb6b93#0"', 1, '{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":"{\"value\": \"B\"}","latency_ms":1.4,"retries":0,"cached":false,"artifacts":[]}', 1798862307.484149);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 7, 'acme', 'model.replied', 'model:2', '"@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/1#0"', 1, '{"usage":{"turns":1,"model_calls":1,"input_tokens":187,"output_tokens":9,"cost_usd":0.000446},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\":5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":10.4,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1","tool:2"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d48c-80a6-73e1-b624-08dafd4481ca","tool_calls":[{"type":"tool_call","id":"call_s1_0","name":"refund","args":{"cents":5}}],"usage_metadata":{"input_tokens":187,"output_tokens":9,"total_tokens":196,"input_token_details":{},"output_token_details":{}}}}', 1798862307.503662);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 8, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":"refund","approval_id":"015ab508-4af8-4d7c-87a3-3ce1bafd4c96"}', 1798862307.514392);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 9, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798862307.519944);
INSERT INTO taskloom.journal VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798862307.375808);
INSERT INTO taskloom.questions VALUES ('c96a1df3-43d7-40aa-9db9-8f25b50674ac', '285658bc-2888-467a-bd98-699941034847', 'acme', '285658bc-2888-467a-bd98-699941034847', '285658bc-2888-467a-bd98-699941034847', 'pending', NULL, '{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-32dab36371.0/2.dd8ea15bd4#0","reads":1}', '{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862307.2270129, NULL);
INSERT INTO taskloom.questions VALUES ('5c6f3ed5-734b-4ff8-a6a4-64739c2750ca', '2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 'acme', '2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', '2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 'pending', NULL, '{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/2.dd8ea15bd4#0","reads":1}', '{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862307.357241, NULL);
INSERT INTO taskloom.questions VALUES ('015ab508-4af8-4d7c-87a3-3ce1bafd4c96', '5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 'acme', '5361e56a-0a4b-48ed-aaa0-5a8d753acb20', '5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 'pending', NULL, '{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/2.dd8ea15bd4#0","reads":1}', '{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}', NULL, 1798862307.514392, NULL);
INSERT INTO taskloom.taskloom_version VALUES ('0006');
INSERT INTO taskloom.tasks VALUES ('285658bc-2888-467a-bd98-699941034847', 'acme', '285658bc-2888-467a-bd98-699941034847', NULL, NULL, '285658bc-2888-467a-bd98-699941034847', 'pydantic-ai', NULL, 'default', 'default acme pydantic-ai ', 'q', true, 'paused', true, NULL, 0, 1798862307.09354, 1, 1, 0, 0, NULL, '~0006 e89d5bbe-89f9-4c1a-918f-6b8afa2c3018:0', 9, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:98db03464ab1"],"planner":"reactive","request_digest":"877faaab9fb4a54037a8f0dcf6c9e98f"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":517,"output_tokens":36,"cost_usd":0.001322,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":517,"output_tokens":36,"cost_usd":0.001322,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"q"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"c96a1df3-43d7-40aa-9db9-8f25b50674ac","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null,"answer_schema":null}', NULL, NULL, NULL, 1798862307.09354, 1798862307.09354, 1798862307.11606, 1798862307.121334, 1798862307.23602, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 'acme', '2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', NULL, NULL, '2f7fd427-0eb9-44ed-80e6-c43b4ba7a2f8', 'openai-agents', NULL, 'default', 'default acme openai-agents ', 'q', true, 'paused', true, NULL, 0, 1798862307.276865, 1, 1, 0, 0, NULL, '~0006 e89d5bbe-89f9-4c1a-918f-6b8afa2c3018:1', 9, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:98db03464ab1"],"planner":"reactive","request_digest":"5530fb6e4738cfae99df4907bcd81298"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":463,"output_tokens":36,"cost_usd":0.001214,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":463,"output_tokens":36,"cost_usd":0.001214,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"q"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"5c6f3ed5-734b-4ff8-a6a4-64739c2750ca","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null,"answer_schema":null}', NULL, NULL, NULL, 1798862307.276865, 1798862307.276865, 1798862307.281257, 1798862307.281816, 1798862307.360322, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.tasks VALUES ('5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 'acme', '5361e56a-0a4b-48ed-aaa0-5a8d753acb20', NULL, NULL, '5361e56a-0a4b-48ed-aaa0-5a8d753acb20', 'langchain', NULL, 'default', 'default acme langchain ', 'q', true, 'paused', true, NULL, 0, 1798862307.375808, 1, 1, 0, 0, NULL, '~0006 e89d5bbe-89f9-4c1a-918f-6b8afa2c3018:2', 9, 0, 0, 0, 0, 1, 0, NULL, '{"scopes":["*"],"submitters":["key:98db03464ab1"],"planner":"reactive","request_digest":"eb591fd99977111e2fc483e35393ce83"}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":442,"output_tokens":36,"cost_usd":0.001172,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":442,"output_tokens":36,"cost_usd":0.001172,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{}', '{"query":"q"}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"015ab508-4af8-4d7c-87a3-3ce1bafd4c96","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null,"answer_schema":null}', NULL, NULL, NULL, 1798862307.375808, 1798862307.375808, 1798862307.380268, 1798862307.382184, 1798862307.519944, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO taskloom.usage_entries VALUES ('d1759f17-1e4b-4a96-aa64-611e02c91a8b', 'acme', '', 'pydantic-ai', 'gpt-4.1', '{}', 20820, 1, 1, 0, 154, 18, 0.000452, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('b0e584c0-b019-4f34-a686-4406cf2b0e04', 'acme', '', 'pydantic-ai', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('70997dce-5925-4d25-b0bb-29c99b98ef51', 'acme', '', 'pydantic-ai', 'gpt-4.1', '{}', 20820, 1, 1, 0, 154, 9, 0.00038, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('d926d08e-785c-451a-8ed8-a2dba4c07576', 'acme', '', 'pydantic-ai', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('aa2133bb-f5f2-41d5-a4dc-9e6cef7b8a1d', 'acme', '', 'pydantic-ai', 'gpt-4.1', '{}', 20820, 1, 1, 0, 209, 9, 0.00049, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('87591c33-ecbf-42fd-a8f3-8b7f5ea057b9', 'acme', '', 'openai-agents', 'gpt-4.1', '{}', 20820, 1, 1, 0, 137, 18, 0.000418, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('6291f790-be29-4397-a05e-2c8b21a54d71', 'acme', '', 'openai-agents', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('1cf2bfbb-abac-4a05-bd78-69a20be64c81', 'acme', '', 'openai-agents', 'gpt-4.1', '{}', 20820, 1, 1, 0, 137, 9, 0.000346, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('f428e0d9-b2be-43ba-aaf4-788e4e0ae733', 'acme', '', 'openai-agents', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('d651336b-3b10-48dc-acac-3680ab050c1d', 'acme', '', 'openai-agents', 'gpt-4.1', '{}', 20820, 1, 1, 0, 189, 9, 0.00045, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('ce4f55f1-56e1-483e-8bc4-998cb01d2ca2', 'acme', '', 'langchain', 'gpt-4.1', '{}', 20820, 1, 1, 0, 128, 18, 0.0004, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('49fc71f2-259a-4136-bffa-8f79385c96a9', 'acme', '', 'langchain', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('59439f3b-b024-4c90-a610-dac56bcc6cc4', 'acme', '', 'langchain', 'gpt-4.1', '{}', 20820, 1, 1, 0, 127, 9, 0.000326, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('5b900d7b-c6d9-4742-b1fb-07f9d5dbbf8b', 'acme', '', 'langchain', '', '{}', 20820, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.usage_entries VALUES ('3132f9ee-4dd9-4c64-bb6d-21f3dbc1a863', 'acme', '', 'langchain', 'gpt-4.1', '{}', 20820, 1, 1, 0, 187, 9, 0.000446, 0, 0, 0, 0, 0, 0);
INSERT INTO taskloom.workers VALUES ('e89d5bbe-89f9-4c1a-918f-6b8afa2c3018', 'loom', '["default"]', 200, 1798862306.758323, 1798862321.758323);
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
