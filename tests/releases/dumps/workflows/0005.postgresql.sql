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
INSERT INTO taskloom.api_keys VALUES ('aec428edd0d3', 'acme', '9dd02911d3c84b43718815006c71510e335391a702ba53192a0d5d40fa6dd4ed', NULL, '["*"]', 1798797172.801232, NULL);
INSERT INTO taskloom.artifact_parts VALUES ('2fe690f9-c5a9-4845-8e47-cd09077a0c72', 0, '\x46494c45');
INSERT INTO taskloom.artifacts VALUES ('d38f7963-e116-4bb4-b5dd-d4f121cb08c2', NULL, 'acme', NULL, NULL, 'file.txt', 'text/plain', 4, NULL, 1798797173.0723, '2fe690f9-c5a9-4845-8e47-cd09077a0c72');
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797173.079561);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":59.4}', 1798797173.13894);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 3, 'acme', 'step.placed', 'step:0/place', '""', 0, '{"branch":"0","name":"price","number":0,"inputs":"da486953b8c4d885","objects":["f641a1fa21089f9c","a330395c"],"timed":false,"reads":[]}', 1798797173.1649542);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 4, 'acme', 'step.placed', 'step:1/place', '""', 0, '{"branch":"1","name":"price","number":0,"inputs":"b935add842efb8a4","objects":["753e81d3b0da653d","a330395c"],"timed":false,"reads":[]}', 1798797173.1649542);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 5, 'acme', 'step.finished', 'step:0', '""', 0, '{"name":"price","result":{"cents":1},"latency_ms":1.8}', 1798797173.1730886);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 6, 'acme', 'step.finished', 'step:1', '""', 0, '{"name":"price","result":{"cents":2},"latency_ms":1.6}', 1798797173.1730886);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 7, 'acme', 'step.placed', 'map:0/place', '""', 0, '{"branch":"2","name":"parts","number":0,"inputs":"58e12dc9fbdc99da","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798797173.179346);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 8, 'acme', 'step.placed', 'child:0/place', '""', 0, '{"branch":"3","name":"child","number":0,"inputs":"ddc1d6ae5bc4fc0d","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798797173.179346);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 9, 'acme', 'step.placed', 'question:0/place', '""', 0, '{"branch":"4","name":"large","number":0,"inputs":"e47cdb4a7f24a01a","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798797173.179346);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 10, 'acme', 'step.placed', 'sleep:0/place', '""', 0, '{"branch":"5","name":"rest","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798797173.179346);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 11, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"6","name":"paid","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798797173.179346);
INSERT INTO taskloom.journal VALUES ('d96ceee7-4995-4e46-92dc-7cd43813e82a', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797173.182172);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 12, 'acme', 'child.started', 'child:0', '""', 0, '{"name":"child","child_id":"d96ceee7-4995-4e46-92dc-7cd43813e82a","agent":"part"}', 1798797173.182172);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 13, 'acme', 'approval.requested', NULL, '""', 0, '{"reason":"confirmation","tool":null,"approval_id":"f149bc0e-0bab-4959-9d7c-3907b3fac314"}', 1798797173.182173);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 14, 'acme', 'wait.timed', 'sleep:0/timeout', '""', 0, '{"until":1798883573.182173,"since":1798797173.182173}', 1798797173.182173);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 15, 'acme', 'map.started', 'map:0/started', '""', 0, '{"name":"parts","agent":"part","total":4,"concurrency":2,"items":"a231c89df113959b"}', 1798797173.218508);
INSERT INTO taskloom.journal VALUES ('1c5af226-9a6a-4df0-b6ae-645aac1d033d', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797173.218509);
INSERT INTO taskloom.journal VALUES ('27243c9f-eb81-4bd2-add3-5336adc3166b', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797173.21851);
INSERT INTO taskloom.journal VALUES ('d96ceee7-4995-4e46-92dc-7cd43813e82a', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":54.2}', 1798797173.236367);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 16, 'acme', 'step.placed', 'result:0/place', '""', 0, '{"branch":"3","name":"d96ceee7-4995-4e46-92dc-7cd43813e82a","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}', 1798797173.236367);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 17, 'acme', 'map.listed', 'map:0/listed', '""', 0, '{"digests":"8680020f3f13 864c357393b3 5757618e0cb7 aa13077642e7"}', 1798797173.2383912);
INSERT INTO taskloom.journal VALUES ('1c5af226-9a6a-4df0-b6ae-645aac1d033d', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":25.7}', 1798797173.244171);
INSERT INTO taskloom.journal VALUES ('27243c9f-eb81-4bd2-add3-5336adc3166b', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":25.7}', 1798797173.244171);
INSERT INTO taskloom.journal VALUES ('d96ceee7-4995-4e46-92dc-7cd43813e82a', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 5","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798797173.244171);
INSERT INTO taskloom.journal VALUES ('1c5af226-9a6a-4df0-b6ae-645aac1d033d', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 1","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798797173.252046);
INSERT INTO taskloom.journal VALUES ('27243c9f-eb81-4bd2-add3-5336adc3166b', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 2","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798797173.252046);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 18, 'acme', 'task.paused', NULL, '""', 0, '{"reason":"approval_required"}', 1798797173.252046);
INSERT INTO taskloom.journal VALUES ('d96ceee7-4995-4e46-92dc-7cd43813e82a', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"signal","name":"part 5"}', 1798797173.260127);
INSERT INTO taskloom.journal VALUES ('1c5af226-9a6a-4df0-b6ae-645aac1d033d', 4, 'acme', 'signal.taken', 'signal:0', '""', 0, '{"name":"part 1","signal_id":"67c891ac-07d0-4e5b-b773-c9c2a54edef5","payload":10}', 1798797173.262223);
INSERT INTO taskloom.journal VALUES ('1c5af226-9a6a-4df0-b6ae-645aac1d033d', 5, 'acme', 'task.ended', NULL, '""', 0, '{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":47.3,"stats":{}}', 1798797173.265855);
INSERT INTO taskloom.journal VALUES ('9526f127-c080-494b-9b3e-ab91a18beead', 1, 'acme', 'task.submitted', NULL, '""', 0, '{"origin_id":null,"queue":"default"}', 1798797173.265856);
INSERT INTO taskloom.journal VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 19, 'acme', 'map.progressed', NULL, '""', 0, '{"name":"parts","total":4,"complete":1,"failed":0}', 1798797173.265856);
INSERT INTO taskloom.journal VALUES ('27243c9f-eb81-4bd2-add3-5336adc3166b', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"signal","name":"part 2"}', 1798797173.270336);
INSERT INTO taskloom.journal VALUES ('9526f127-c080-494b-9b3e-ab91a18beead', 2, 'acme', 'task.started', NULL, '""', 0, '{"attempt":1,"latency_ms":7.6}', 1798797173.273414);
INSERT INTO taskloom.journal VALUES ('9526f127-c080-494b-9b3e-ab91a18beead', 3, 'acme', 'step.placed', 'signal:0/place', '""', 0, '{"branch":"","name":"part 3","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}', 1798797173.275856);
INSERT INTO taskloom.journal VALUES ('9526f127-c080-494b-9b3e-ab91a18beead', 4, 'acme', 'task.waiting', NULL, '""', 0, '{"reason":"signal","name":"part 3"}', 1798797173.278567);
INSERT INTO taskloom.map_items VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'map:0', 3, 'acme', '7b5ce015-ac8b-441f-8c8b-a902b1a2185f', '{"input":4}');
INSERT INTO taskloom.questions VALUES ('f149bc0e-0bab-4959-9d7c-3907b3fac314', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'pending', NULL, '{"key":"question:0/checks.7ccede10719d/confirmation","identity":"","reads":0}', '{"kind":"approval","reason":"confirmation","tool":null,"args":null,"detail":"Pay?","payload":null,"expires_in_s":null,"scopes":[]}', NULL, 1798797173.182173, NULL);
INSERT INTO taskloom.signal_waits VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'signal:0', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'paid', 1798797173.182174);
INSERT INTO taskloom.signal_waits VALUES ('d96ceee7-4995-4e46-92dc-7cd43813e82a', 'signal:0', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part 5', 1798797173.248085);
INSERT INTO taskloom.signal_waits VALUES ('27243c9f-eb81-4bd2-add3-5336adc3166b', 'signal:0', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part 2', 1798797173.262224);
INSERT INTO taskloom.signal_waits VALUES ('9526f127-c080-494b-9b3e-ab91a18beead', 'signal:0', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part 3', 1798797173.2770019);
INSERT INTO taskloom.signals VALUES ('5d17a928-66cf-4f32-8156-795a670b4bb2', 'acme', 'early', '', 'deaf63199ad60fbb0d3255fd4bbe7c80', '10', NULL, 1798797173.131341, 1801389173.131341);
INSERT INTO taskloom.signals VALUES ('67c891ac-07d0-4e5b-b773-c9c2a54edef5', 'acme', 'part 1', '', 'f07db26c107ff35b5006453f809a1689', '10', '1c5af226-9a6a-4df0-b6ae-645aac1d033d', 1798797173.118126, 1801389173.118126);
INSERT INTO taskloom.task_files VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'd38f7963-e116-4bb4-b5dd-d4f121cb08c2', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c');
INSERT INTO taskloom.taskloom_version VALUES ('0005');
INSERT INTO taskloom.tasks VALUES ('d96ceee7-4995-4e46-92dc-7cd43813e82a', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', NULL, '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part', NULL, 'default', 'default acme part ', '5', false, 'waiting', true, NULL, 0, 1798797173.079561, 1, 1, 0, 0, NULL, '~0005 8ccfbe64-d504-4404-aee8-204836966459:1', 4, 0, 0, 0, 0, 0, 0, NULL, '{"ancestors":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"payers":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"cancelled_with":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"scopes":["*"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"named":[{"reason":"signal","name":"part 5","since":1798797173.248085}]}', '{"input":5}', '{}', NULL, NULL, NULL, NULL, NULL, 1798797173.182172, 1798797173.182172, 1798797173.218086, 1798797173.236367, NULL, NULL, NULL, NULL, NULL, 'child:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('27243c9f-eb81-4bd2-add3-5336adc3166b', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', NULL, '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part', NULL, 'default', 'default acme part ', '2', false, 'waiting', true, NULL, 0, 1798797173.079561, 1, 1, 0, 0, NULL, '~0005 8ccfbe64-d504-4404-aee8-204836966459:3', 4, 0, 0, 0, 0, 0, 0, NULL, '{"ancestors":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"payers":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"cancelled_with":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"scopes":["*"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"named":[{"reason":"signal","name":"part 2","since":1798797173.262224}]}', '{"input":2}', '{}', NULL, NULL, NULL, NULL, NULL, 1798797173.21851, 1798797173.21851, 1798797173.241611, 1798797173.244171, NULL, NULL, NULL, NULL, NULL, 'map:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('1c5af226-9a6a-4df0-b6ae-645aac1d033d', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', NULL, '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part', NULL, 'default', 'default acme part ', '1', false, 'complete', false, NULL, 0, 1798797173.079561, 1, 1, 0, 0, NULL, '~0005 8ccfbe64-d504-4404-aee8-204836966459:2', 5, 0, 0, 0, 0, 0, 0, 'answer_complete', '{"ancestors":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"payers":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"cancelled_with":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"scopes":["*"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', NULL, '{"input":1}', '{}', NULL, NULL, '{"answer":"10","output":10,"artifacts":[]}', NULL, NULL, 1798797173.218509, 1798797173.218509, 1798797173.241611, 1798797173.244171, NULL, NULL, NULL, 1798797173.265855, NULL, 'map:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', NULL, NULL, '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'order', NULL, 'default', 'default acme order ', 'order', true, 'paused', true, NULL, 0, 1798797173.079561, 1, 1, 0, 0, NULL, '~0005 8ccfbe64-d504-4404-aee8-204836966459:0', 19, 0, 0, 4, 0, 1, 0, NULL, '{"scopes":["*"],"request_digest":"7bb5dd500845f32104aba4b2bfbb6582","is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"call_keys":["child:0","map:0"],"named":[{"reason":"signal","name":"paid","since":1798797173.182174},{"reason":"child","name":"child","since":1798797173.182172},{"reason":"sleep","name":"rest","since":1798797173.182173,"until":1798883573.182173},{"reason":"map","name":"parts","since":1798797173.218508}]}', '{"files":[{"id":"d38f7963-e116-4bb4-b5dd-d4f121cb08c2","name":"file.txt","type":"text/plain","size":4}]}', '{}', NULL, '{"reason":"approval_required","payload":{"approval_id":"f149bc0e-0bab-4959-9d7c-3907b3fac314","reason":"confirmation","tool":null,"args":null},"resume_token":null}', NULL, NULL, NULL, 1798797173.079561, 1798797173.079561, 1798797173.115097, 1798797173.13894, 1798797173.252046, 1798883573.182173, NULL, NULL, NULL, NULL, '{"started":4,"open":3,"planned":5,"maps":{"map:0":{"name":"parts","total":4,"concurrency":2,"since":1798797173.218508,"template":{"agent":"part","queue":"default","budget":"{\"max_iters\":8,\"hop_budget\":null,\"token_budget\":null,\"cost_usd\":null,\"deadline_s\":null}","spec":"{\"ancestors\":[\"4e581607-7b1d-40f4-aee9-d5443c1f6e3c\"],\"payers\":[\"4e581607-7b1d-40f4-aee9-d5443c1f6e3c\"],\"cancelled_with\":[\"4e581607-7b1d-40f4-aee9-d5443c1f6e3c\"],\"scopes\":[\"*\"],\"is_workflow\":true}"},"next":3,"open":2,"complete":1,"reported":25}},"has_waits":true}', '~0005');
INSERT INTO taskloom.tasks VALUES ('9526f127-c080-494b-9b3e-ab91a18beead', 'acme', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', NULL, '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', '4e581607-7b1d-40f4-aee9-d5443c1f6e3c', 'part', NULL, 'default', 'default acme part ', '3', false, 'waiting', true, NULL, 0, 1798797173.079561, 1, 1, 0, 0, NULL, '~0005 8ccfbe64-d504-4404-aee8-204836966459:4', 4, 0, 0, 0, 0, 0, 0, NULL, '{"ancestors":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"payers":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"cancelled_with":["4e581607-7b1d-40f4-aee9-d5443c1f6e3c"],"scopes":["*"],"is_workflow":true}', '{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}', '{"named":[{"reason":"signal","name":"part 3","since":1798797173.2770019}]}', '{"input":3}', '{}', NULL, NULL, NULL, NULL, NULL, 1798797173.265856, 1798797173.265856, 1798797173.271671, 1798797173.273414, NULL, NULL, NULL, NULL, NULL, 'map:0', '{"has_waits":true}', '~0005');
INSERT INTO taskloom.workers VALUES ('8ccfbe64-d504-4404-aee8-204836966459', 'loom', '["default"]', 200, 1798797172.727407, 1798797187.727407);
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
