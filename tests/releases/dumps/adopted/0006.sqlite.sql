BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	name VARCHAR, 
	scopes JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, roles JSON, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('6fdd7714f38c','acme','62385615119b0332c8d0935e83bfbb76bec840a5debfcdb663d73d02b62b817c',NULL,'["*"]',1.79886230404693698886e+09,NULL,'["admin"]');
CREATE TABLE artifact_parts (
	location VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (location, number)
);
CREATE TABLE "artifacts" (
	id VARCHAR NOT NULL, 
	task_id VARCHAR, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR, 
	gate_id VARCHAR, 
	name VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB, 
	created_at DOUBLE NOT NULL, 
	location VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE audit (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	actor VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	via VARCHAR, 
	task_id VARCHAR, 
	digest VARCHAR, 
	details JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES('568c842b-a3c7-4cb4-a581-3637d13fcbdc','acme','command line','key.create',NULL,NULL,NULL,'{"key_id":"6fdd7714f38c","roles":["admin"],"scopes":["*"]}',1.79886230404741024975e+09);
INSERT INTO "audit" VALUES('2d6671c7-d2eb-4396-856b-8cc0a29bd74c','acme','key:6fdd7714f38c','task.submit',NULL,'f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',NULL,'{"agent":"pydantic-ai"}',1.79886230430409193043e+09);
INSERT INTO "audit" VALUES('bfe144e5-7e41-41ba-b219-19f4a278656a','acme','key:6fdd7714f38c','task.submit',NULL,'0e9a1023-33ed-4d04-b060-399ffb937b6a',NULL,'{"agent":"openai-agents"}',1.79886230457144260402e+09);
INSERT INTO "audit" VALUES('d9ad3f4e-4309-4e01-9b38-8f585082e91b','acme','key:6fdd7714f38c','task.submit',NULL,'6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',NULL,'{"agent":"langchain"}',1.79886230485510063177e+09);
CREATE TABLE bulk_actions (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	caller JSON NOT NULL, 
	skipped JSON NOT NULL, 
	matched INTEGER NOT NULL, 
	changed INTEGER NOT NULL, 
	next_batch INTEGER NOT NULL, 
	next_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE bulk_batches (
	bulk_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	task_ids JSON NOT NULL, 
	PRIMARY KEY (bulk_id, number), 
	FOREIGN KEY(bulk_id) REFERENCES bulk_actions (id) ON DELETE CASCADE
);
CREATE TABLE cache (
	tenant_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	expires_at DOUBLE NOT NULL, session_id VARCHAR, user_id VARCHAR, 
	PRIMARY KEY (tenant_id, "key")
);
CREATE TABLE ended_passes (
	id VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE erasures (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR, 
	tasks INTEGER NOT NULL, 
	error JSON, 
	next_at DOUBLE, 
	through DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE inbox (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	about VARCHAR, 
	body JSON, 
	delivered BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE journal (
	task_id VARCHAR NOT NULL, 
	seq INTEGER NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	"key" VARCHAR, 
	identity VARCHAR NOT NULL, 
	reads INTEGER NOT NULL, 
	data JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, seq)
);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886230430409097677e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":10.6}',1.79886230431471085553e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',3,'acme','model.replied','model:0','"@0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":154,"output_tokens":18,"cost_usd":0.000452},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\": \"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":47.1,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"parts":[{"tool_name":"lookup","args":"{\"key\": \"a\"}","tool_call_id":"call_s0_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"},{"tool_name":"ask","args":"{\"question\": \"x\"}","tool_call_id":"call_s0_1","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":154,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":18,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-02T03:58:24.360991Z","request_timestamp":"2027-01-02T03:58:24.346175Z","duration":"PT0.016958S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:38201/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}',1.79886230439430189133e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',4,'acme','tool.finished','tool:0','"lookup 15abefcb685c@1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":{"value":"A"},"latency_ms":111.2,"retries":0,"cached":false,"artifacts":[]}',1.79886230451970243458e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',5,'acme','model.replied','model:1','"@1.0daa750c83.0/0~c7d253870a-32dab36371.0/0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":154,"output_tokens":9,"cost_usd":0.00038},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":102.9,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"parts":[{"tool_name":"lookup","args":"{\"key\": \"b\"}","tool_call_id":"call_s0_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":154,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":9,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-02T03:58:24.517402Z","request_timestamp":"2027-01-02T03:58:24.416564Z","duration":"PT0.101969S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:38201/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}',1.79886230452417802808e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',6,'acme','tool.finished','tool:2','"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-32dab36371.0/1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":{"value":"B"},"latency_ms":0.9,"retries":0,"cached":false,"artifacts":[]}',1.79886230452952313426e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',7,'acme','model.replied','model:2','"@1.0daa750c83.0/0~c7d253870a-32dab36371.0/1#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":209,"output_tokens":9,"cost_usd":0.00049},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\": 5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":6.2,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1","tool:2"]},"kept":{"parts":[{"tool_name":"refund","args":"{\"cents\": 5}","tool_call_id":"call_s1_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":209,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":9,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-02T03:58:24.541352Z","request_timestamp":"2027-01-02T03:58:24.537705Z","duration":"PT0.004602S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:38201/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}',1.79886230454332160947e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',8,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"refund","approval_id":"afe8ab68-0395-455a-9d0c-a12340536e31"}',1.79886230454778718946e+09);
INSERT INTO "journal" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',9,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1798862304.55427);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886230457144165035e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":5.4}',1.79886230457681345938e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',3,'acme','model.replied','model:0','"@0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":137,"output_tokens":18,"cost_usd":0.000418},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\": \"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":215.5,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"id":"resp_4","output":[{"arguments":"{\"key\": \"a\"}","call_id":"call_s0_0","name":"lookup","type":"function_call","id":"fc_4_0","status":"completed"},{"arguments":"{\"question\": \"x\"}","call_id":"call_s0_1","name":"ask","type":"function_call","id":"fc_4_1","status":"completed"}],"usage":{"input_tokens":137,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":18,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":155}}}',1.7988623048001656532e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',4,'acme','tool.finished','tool:0','"lookup 15abefcb685c@1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":{"value":"A"},"latency_ms":3.7,"retries":0,"cached":false,"artifacts":[]}',1.7988623048133175373e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',5,'acme','model.replied','model:1','"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":137,"output_tokens":9,"cost_usd":0.000346},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":7.3,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"id":"resp_5","output":[{"arguments":"{\"key\": \"b\"}","call_id":"call_s0_0","name":"lookup","type":"function_call","id":"fc_5_0","status":"completed"}],"usage":{"input_tokens":137,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":146}}}',1.79886230482315850258e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',6,'acme','tool.finished','tool:2','"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":{"value":"B"},"latency_ms":1.5,"retries":0,"cached":false,"artifacts":[]}',1.79886230482922029492e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',7,'acme','model.replied','model:2','"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":189,"output_tokens":9,"cost_usd":0.00045},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\": 5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":3.9,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1",{"role":"tool","content":"{''value'': ''B''}"}]},"kept":{"id":"resp_6","output":[{"arguments":"{\"cents\": 5}","call_id":"call_s1_0","name":"refund","type":"function_call","id":"fc_6_0","status":"completed"}],"usage":{"input_tokens":189,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":198}}}',1.79886230483887457846e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',8,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"refund","approval_id":"18734fc1-be39-40d3-a66c-7a1645681030"}',1.79886230484389925002e+09);
INSERT INTO "journal" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a',9,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79886230484680223465e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886230485509967811e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":6.6}',1.79886230486169147496e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',3,'acme','model.replied','model:0','"@0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":128,"output_tokens":18,"cost_usd":0.0004},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\":\"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\":\"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":14.3,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d48c-7668-7527-a24d-a94b6fb75f3b","tool_calls":[{"type":"tool_call","id":"call_s0_0","name":"lookup","args":{"key":"a"}},{"type":"tool_call","id":"call_s0_1","name":"ask","args":{"question":"x"}}],"usage_metadata":{"input_tokens":128,"output_tokens":18,"total_tokens":146,"input_token_details":{},"output_token_details":{}}}}',1.79886230488643169408e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',4,'acme','tool.finished','tool:0','"lookup 15abefcb685c@1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":"{\"value\": \"A\"}","latency_ms":7.9,"retries":0,"cached":false,"artifacts":[]}',1.79886230490219640727e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',5,'acme','model.replied','model:1','"@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":127,"output_tokens":9,"cost_usd":0.000326},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\":\"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":9.4,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d48c-7681-770a-a2a0-6293d3d72ad4","tool_calls":[{"type":"tool_call","id":"call_s0_0","name":"lookup","args":{"key":"b"}}],"usage_metadata":{"input_tokens":127,"output_tokens":9,"total_tokens":136,"input_token_details":{},"output_token_details":{}}}}',1.79886230490666747098e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',6,'acme','tool.finished','tool:2','"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":"{\"value\": \"B\"}","latency_ms":1.0,"retries":0,"cached":false,"artifacts":[]}',1.79886230491228699688e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',7,'acme','model.replied','model:2','"@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/1#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":187,"output_tokens":9,"cost_usd":0.000446},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\":5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":5.8,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1","tool:2"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d48c-7693-732f-91f3-e9b0e630df05","tool_calls":[{"type":"tool_call","id":"call_s1_0","name":"refund","args":{"cents":5}}],"usage_metadata":{"input_tokens":187,"output_tokens":9,"total_tokens":196,"input_token_details":{},"output_token_details":{}}}}',1.79886230492070150373e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',8,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"refund","approval_id":"ad84877c-ced9-4983-8d60-97f25ab8d646"}',1.79886230492398691178e+09);
INSERT INTO "journal" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',9,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79886230492620444298e+09);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE loose_content (
	location VARCHAR NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (location)
);
CREATE TABLE map_items (
	task_id VARCHAR NOT NULL, 
	call_key VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	child_id VARCHAR NOT NULL, 
	input JSON, 
	PRIMARY KEY (task_id, call_key, position), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE model_batches (
	id VARCHAR NOT NULL, 
	pool VARCHAR NOT NULL, 
	remote_id VARCHAR, 
	sent_at DOUBLE, 
	failures INTEGER NOT NULL, 
	cancelled BOOLEAN NOT NULL, 
	claim VARCHAR, 
	poll_s DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	next_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE model_paces (
	model VARCHAR NOT NULL, 
	requests_at DOUBLE NOT NULL, 
	tokens_at DOUBLE NOT NULL, 
	blocked_until DOUBLE NOT NULL, 
	PRIMARY KEY (model)
);
CREATE TABLE notices (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE patches (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR, 
	owner_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	merge_strategy VARCHAR NOT NULL, 
	merge_key VARCHAR, 
	content JSON NOT NULL, 
	spawned_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	decided_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT patches_status CHECK (status IN ('pending', 'applied', 'rejected', 'superseded')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE permit_queue (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	at_most INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	granted_at DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE permits (
	name VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	attempt INTEGER NOT NULL, 
	PRIMARY KEY (name, id)
);
CREATE TABLE questions (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	root_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	token VARCHAR, 
	stamp JSON NOT NULL, 
	question JSON NOT NULL, 
	answer JSON, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT questions_status CHECK (status IN ('pending', 'approved', 'denied', 'expired')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "questions" VALUES('afe8ab68-0395-455a-9d0c-a12340536e31','f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c','acme','f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c','f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c','pending',NULL,'{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-32dab36371.0/2.dd8ea15bd4#0","reads":1}','{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.79886230454778718946e+09,NULL);
INSERT INTO "questions" VALUES('18734fc1-be39-40d3-a66c-7a1645681030','0e9a1023-33ed-4d04-b060-399ffb937b6a','acme','0e9a1023-33ed-4d04-b060-399ffb937b6a','0e9a1023-33ed-4d04-b060-399ffb937b6a','pending',NULL,'{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/2.dd8ea15bd4#0","reads":1}','{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.79886230484389925002e+09,NULL);
INSERT INTO "questions" VALUES('ad84877c-ced9-4983-8d60-97f25ab8d646','6f15cbfe-696a-4cd8-8df5-fccb7bcf5865','acme','6f15cbfe-696a-4cd8-8df5-fccb7bcf5865','6f15cbfe-696a-4cd8-8df5-fccb7bcf5865','pending',NULL,'{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-cb2dcf028c.0/2.dd8ea15bd4#0","reads":1}','{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.79886230492398691178e+09,NULL);
CREATE TABLE queued_model_calls (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	pool VARCHAR NOT NULL, 
	batch_id VARCHAR, 
	size INTEGER NOT NULL, 
	send_by DOUBLE NOT NULL, 
	poll_s DOUBLE NOT NULL, 
	prices JSON, 
	reserved JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	returned_at DOUBLE, 
	content BLOB NOT NULL, reserved_usd DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE schedules (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	cron VARCHAR NOT NULL, 
	timezone VARCHAR NOT NULL, 
	overlap VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	scopes JSON NOT NULL, 
	secrets BLOB, 
	paused BOOLEAN NOT NULL, 
	next_at DOUBLE, 
	last_task_id VARCHAR, 
	created_at DOUBLE NOT NULL, actor VARCHAR, 
	PRIMARY KEY (id), 
	CONSTRAINT schedules_overlap CHECK (overlap IN ('skip', 'queue', 'allow', 'replace')), 
	CONSTRAINT schedules_paused CHECK (NOT paused OR next_at IS NULL)
);
CREATE TABLE signal_offers (
	signal_id VARCHAR NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (signal_id), 
	FOREIGN KEY(signal_id) REFERENCES signals (id) ON DELETE CASCADE
);
CREATE TABLE signal_waits (
	task_id VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, step), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE signals (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	payload VARCHAR NOT NULL, 
	taken_by VARCHAR, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE spend_caps (
	tenant_id VARCHAR NOT NULL, 
	caps JSON, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id)
);
CREATE TABLE spend_days (
	tenant_id VARCHAR NOT NULL, 
	day INTEGER NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, day)
);
CREATE TABLE spend_shares (
	tenant_id VARCHAR NOT NULL, 
	worker_id VARCHAR NOT NULL, 
	usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, worker_id)
);
CREATE TABLE spend_waits (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	usd DOUBLE NOT NULL, 
	rank DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE summaries (
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	summary JSON NOT NULL, 
	through DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, session_id, user_id)
);
CREATE TABLE task_files (
	task_id VARCHAR NOT NULL, 
	artifact_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	PRIMARY KEY (task_id, artifact_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, 
	FOREIGN KEY(artifact_id) REFERENCES artifacts (id) ON DELETE CASCADE
);
CREATE TABLE task_labels (
	task_id VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, label), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0006');
CREATE TABLE tasks (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR, 
	parent_id VARCHAR, 
	root_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	tool VARCHAR, 
	queue VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	title TEXT NOT NULL, 
	is_turn BOOLEAN NOT NULL, 
	state VARCHAR NOT NULL, 
	unsettled BOOLEAN NOT NULL, 
	control VARCHAR, 
	precedence INTEGER NOT NULL, 
	rank DOUBLE NOT NULL, 
	admissions INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	retries INTEGER NOT NULL, 
	worker_id VARCHAR, 
	claim VARCHAR, 
	last_seq INTEGER NOT NULL, 
	unread INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	descendants INTEGER NOT NULL, 
	artifacts INTEGER NOT NULL, 
	holds INTEGER NOT NULL, 
	held_s DOUBLE NOT NULL, 
	finish_reason VARCHAR, 
	spec JSON NOT NULL, 
	budget JSON NOT NULL, 
	usage JSON NOT NULL, 
	tree_usage JSON NOT NULL, 
	waits JSON, 
	input JSON NOT NULL, 
	llm_context JSON NOT NULL, 
	progress JSON, 
	pause JSON, 
	result JSON, 
	error JSON, 
	secrets BLOB, 
	created_at DOUBLE NOT NULL, 
	ready_at DOUBLE, 
	admitted_at DOUBLE, 
	started_at DOUBLE, 
	held_at DOUBLE, 
	wake_at DOUBLE, 
	deadline_at DOUBLE, 
	ended_at DOUBLE, reserved JSON, call_key VARCHAR, calls JSON, min_claim VARCHAR CONSTRAINT tasks_claims CHECK (min_claim IS NULL OR state <> 'running' OR claim >= min_claim), 
	PRIMARY KEY (id), 
	CONSTRAINT tasks_worker CHECK ((state = 'running') = (worker_id IS NOT NULL)), 
	CONSTRAINT tasks_ended_have_a_reason CHECK ((state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)), 
	CONSTRAINT tasks_state CHECK (state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')), 
	CONSTRAINT tasks_secrets CHECK (unsettled OR secrets IS NULL)
);
INSERT INTO "tasks" VALUES('f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c','acme','f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c',NULL,NULL,'f4b4e6ac-30c2-49b0-b0cf-6f84cbcd105c','pydantic-ai',NULL,'default','default acme pydantic-ai ','q',1,'paused',1,NULL,0,1.79886230430409097677e+09,1,1,0,0,NULL,'~0006 eec8ea7c-0dd9-4db5-859f-1a3858fe5590:0',9,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:6fdd7714f38c"],"planner":"reactive","request_digest":"877faaab9fb4a54037a8f0dcf6c9e98f"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":517,"output_tokens":36,"cost_usd":0.001322,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":517,"output_tokens":36,"cost_usd":0.001322,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"q"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"afe8ab68-0395-455a-9d0c-a12340536e31","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null,"answer_schema":null}',NULL,NULL,NULL,1.79886230430409097677e+09,1.79886230430409097677e+09,1.79886230431043481819e+09,1.79886230431471085553e+09,1798862304.55427,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('0e9a1023-33ed-4d04-b060-399ffb937b6a','acme','0e9a1023-33ed-4d04-b060-399ffb937b6a',NULL,NULL,'0e9a1023-33ed-4d04-b060-399ffb937b6a','openai-agents',NULL,'default','default acme openai-agents ','q',1,'paused',1,NULL,0,1.79886230457144165035e+09,1,1,0,0,NULL,'~0006 eec8ea7c-0dd9-4db5-859f-1a3858fe5590:1',9,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:6fdd7714f38c"],"planner":"reactive","request_digest":"5530fb6e4738cfae99df4907bcd81298"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":463,"output_tokens":36,"cost_usd":0.001214,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":463,"output_tokens":36,"cost_usd":0.001214,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"q"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"18734fc1-be39-40d3-a66c-7a1645681030","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null,"answer_schema":null}',NULL,NULL,NULL,1.79886230457144165035e+09,1.79886230457144165035e+09,1.79886230457590103144e+09,1.79886230457681345938e+09,1.79886230484680223465e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('6f15cbfe-696a-4cd8-8df5-fccb7bcf5865','acme','6f15cbfe-696a-4cd8-8df5-fccb7bcf5865',NULL,NULL,'6f15cbfe-696a-4cd8-8df5-fccb7bcf5865','langchain',NULL,'default','default acme langchain ','q',1,'paused',1,NULL,0,1.79886230485509967811e+09,1,1,0,0,NULL,'~0006 eec8ea7c-0dd9-4db5-859f-1a3858fe5590:2',9,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:6fdd7714f38c"],"planner":"reactive","request_digest":"eb591fd99977111e2fc483e35393ce83"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":442,"output_tokens":36,"cost_usd":0.001172,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":442,"output_tokens":36,"cost_usd":0.001172,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"q"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"ad84877c-ced9-4983-8d60-97f25ab8d646","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null,"answer_schema":null}',NULL,NULL,NULL,1.79886230485509967811e+09,1.79886230485509967811e+09,1.79886230486113905908e+09,1.79886230486169147496e+09,1.79886230492620444298e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE typed_secrets (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE usage_days (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	labels VARCHAR NOT NULL, 
	day INTEGER NOT NULL, 
	turns DOUBLE NOT NULL, 
	model_calls DOUBLE NOT NULL, 
	tool_calls DOUBLE NOT NULL, 
	input_tokens DOUBLE NOT NULL, 
	output_tokens DOUBLE NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	cache_hits DOUBLE NOT NULL, 
	cache_read_tokens DOUBLE NOT NULL, 
	cache_write_tokens DOUBLE NOT NULL, 
	unpriced_calls DOUBLE NOT NULL, 
	cache_saved_usd DOUBLE NOT NULL, 
	tier_saved_usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, day, id)
);
CREATE TABLE usage_entries (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	labels VARCHAR NOT NULL, 
	day INTEGER NOT NULL, 
	turns DOUBLE NOT NULL, 
	model_calls DOUBLE NOT NULL, 
	tool_calls DOUBLE NOT NULL, 
	input_tokens DOUBLE NOT NULL, 
	output_tokens DOUBLE NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	cache_hits DOUBLE NOT NULL, 
	cache_read_tokens DOUBLE NOT NULL, 
	cache_write_tokens DOUBLE NOT NULL, 
	unpriced_calls DOUBLE NOT NULL, 
	cache_saved_usd DOUBLE NOT NULL, 
	tier_saved_usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, id)
);
INSERT INTO "usage_entries" VALUES('d19d0fe4-3fa9-4060-93b8-0980b7f99412','acme','','pydantic-ai','gpt-4.1','{}',20820,1.0,1.0,0.0,154.0,18.0,0.000452,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('c27c8bcb-61c2-4d7d-a2f1-7ae94fc9819f','acme','','pydantic-ai','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('f2795a76-dc2e-451d-b4a2-972a34ba67e6','acme','','pydantic-ai','gpt-4.1','{}',20820,1.0,1.0,0.0,154.0,9.0,0.00038,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('eeef4157-eee0-4029-a7e1-b0beff8d3a91','acme','','pydantic-ai','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('8b90fd5e-931b-4a5e-bfec-3385d9840e8d','acme','','pydantic-ai','gpt-4.1','{}',20820,1.0,1.0,0.0,209.0,9.0,0.00049,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('2ec4c516-f9a4-4d62-953f-032a80dff737','acme','','openai-agents','gpt-4.1','{}',20820,1.0,1.0,0.0,137.0,18.0,0.000418,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('fd4d3081-b698-4683-8e94-ab1712f4839e','acme','','openai-agents','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('76490ef7-308a-4ba4-b256-1779a330d100','acme','','openai-agents','gpt-4.1','{}',20820,1.0,1.0,0.0,137.0,9.0,0.000346,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('edd2b847-e16d-4fc8-88b6-085dde77760b','acme','','openai-agents','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('6f5380c1-d581-4dc5-a9c0-9ea07683e8fc','acme','','openai-agents','gpt-4.1','{}',20820,1.0,1.0,0.0,189.0,9.0,0.00045,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('c2e99270-fafa-4dc7-a06f-ca6250af91c6','acme','','langchain','gpt-4.1','{}',20820,1.0,1.0,0.0,128.0,18.0,0.0004,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('e04689a5-5028-429d-93c7-8e3c3e78cfff','acme','','langchain','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('c9c3ee51-d719-43fe-8b9b-e86df3ad3f6a','acme','','langchain','gpt-4.1','{}',20820,1.0,1.0,0.0,127.0,9.0,0.000326,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('e6acbaec-f058-4d22-a087-916316c100bc','acme','','langchain','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('4235136f-05dd-421f-8f4f-3646f8fcb6ca','acme','','langchain','gpt-4.1','{}',20820,1.0,1.0,0.0,187.0,9.0,0.000446,0.0,0.0,0.0,0.0,0.0,0.0);
CREATE TABLE webhooks (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	receiver VARCHAR NOT NULL, 
	body TEXT NOT NULL, 
	callbacks BLOB, 
	status VARCHAR NOT NULL, 
	claim VARCHAR, 
	tries INTEGER NOT NULL, 
	last_error VARCHAR, 
	next_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT webhooks_status CHECK (status IN ('pending', 'delivered', 'failed')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE workers (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	queues JSON NOT NULL, 
	slots INTEGER NOT NULL, 
	started_at DOUBLE NOT NULL, 
	alive_until DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('eec8ea7c-0dd9-4db5-859f-1a3858fe5590','loom','["default"]',200,1.79886230404123449323e+09,1.79886231904123568533e+09);
CREATE INDEX cache_expiring ON cache (expires_at);
CREATE UNIQUE INDEX journal_steps_happen_once ON journal (task_id, "key") WHERE key IS NOT NULL;
CREATE UNIQUE INDEX schedules_by_name ON schedules (tenant_id, name);
CREATE INDEX schedules_due ON schedules (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX tasks_backlog ON tasks (lane, precedence, rank, created_at) WHERE state = 'ready';
CREATE INDEX tasks_by_agent ON tasks (agent, tenant_id, created_at, id);
CREATE INDEX tasks_by_parent ON tasks (parent_id, tenant_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_root ON tasks (root_id, tenant_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_session ON tasks (session_id, tenant_id, created_at, id);
CREATE INDEX tasks_by_state ON tasks (state, tenant_id, created_at, id) WHERE state <> 'complete';
CREATE INDEX tasks_deadlines ON tasks (deadline_at) WHERE deadline_at IS NOT NULL;
CREATE INDEX tasks_ended_roots ON tasks (ended_at) WHERE ended_at IS NOT NULL AND parent_id IS NULL;
CREATE INDEX tasks_newest ON tasks (tenant_id, created_at, id);
CREATE UNIQUE INDEX tasks_one_turn_at_a_time ON tasks (tenant_id, session_id) WHERE is_turn AND state IN ('ready', 'admitted', 'running', 'waiting', 'paused');
CREATE INDEX tasks_to_wake ON tasks (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX tasks_turns ON tasks (session_id, tenant_id, started_at) WHERE is_turn;
CREATE INDEX tasks_unsettled ON tasks (session_id, tenant_id) WHERE unsettled;
CREATE INDEX notices_by_session ON notices (session_id, tenant_id);
CREATE UNIQUE INDEX ix_patches_task_id ON patches (task_id);
CREATE INDEX patches_by_session ON patches (session_id, tenant_id, created_at, id);
CREATE INDEX patches_held ON patches (tenant_id, created_at) WHERE status = 'pending';
CREATE INDEX patches_newest ON patches (tenant_id, created_at, id);
CREATE UNIQUE INDEX patches_one_per_key ON patches (session_id, tenant_id, owner_id, merge_key) WHERE status = 'applied' AND merge_strategy = 'replace';
CREATE INDEX ix_questions_task_id ON questions (task_id);
CREATE INDEX questions_by_root ON questions (root_id);
CREATE INDEX questions_by_status ON questions (tenant_id, status, created_at);
CREATE UNIQUE INDEX questions_by_token ON questions (token) WHERE token IS NOT NULL;
CREATE INDEX questions_expiring ON questions (expires_at) WHERE status = 'pending';
CREATE INDEX questions_newest ON questions (tenant_id, created_at, id);
CREATE INDEX ix_webhooks_task_id ON webhooks (task_id);
CREATE INDEX webhooks_due ON webhooks (receiver, next_at) WHERE next_at IS NOT NULL;
CREATE INDEX webhooks_newest ON webhooks (tenant_id, created_at, id);
CREATE INDEX webhooks_pending ON webhooks (session_id, tenant_id) WHERE status = 'pending';
CREATE INDEX kept_secrets_expiring ON kept_secrets (expires_at);
CREATE INDEX queued_model_calls_of_task ON queued_model_calls (task_id);
CREATE INDEX queued_model_calls_of_batch ON queued_model_calls (batch_id);
CREATE INDEX queued_model_calls_by_state ON queued_model_calls (state, pool, send_by);
CREATE INDEX model_batches_due ON model_batches (next_at);
CREATE INDEX permit_queue_waiting ON permit_queue (name, created_at) WHERE granted_at IS NULL;
CREATE INDEX permit_queue_granted ON permit_queue (name) WHERE granted_at IS NOT NULL;
CREATE INDEX tasks_under_way ON tasks (session_id, tenant_id) WHERE unsettled AND state <> 'blocked';
CREATE INDEX tasks_blocked ON tasks (session_id, tenant_id, parent_id, precedence, created_at) WHERE state = 'blocked';
CREATE INDEX tasks_blocked_turns ON tasks (session_id, tenant_id, created_at) WHERE state = 'blocked' AND is_turn;
CREATE INDEX tasks_answered_turns ON tasks (session_id, tenant_id, ended_at) WHERE state = 'complete' AND is_turn;
CREATE INDEX inbox_unread ON inbox (task_id) WHERE NOT delivered;
CREATE INDEX artifacts_by_session ON artifacts (session_id, tenant_id, created_at);
CREATE INDEX ix_artifacts_task_id ON artifacts (task_id);
CREATE INDEX artifacts_uploaded ON artifacts (created_at) WHERE task_id IS NULL;
CREATE INDEX task_files_by_artifact ON task_files (artifact_id, session_id);
CREATE INDEX task_files_by_session ON task_files (session_id, tenant_id);
CREATE INDEX signals_unclaimed ON signals (tenant_id, name, task_id, created_at) WHERE taken_by IS NULL;
CREATE INDEX signals_newest ON signals (tenant_id, created_at, id);
CREATE INDEX signals_expiring ON signals (expires_at);
CREATE INDEX signal_offers_due ON signal_offers (due_at);
CREATE INDEX signal_waits_in_line ON signal_waits (tenant_id, name, created_at);
CREATE INDEX queued_model_calls_reserved ON queued_model_calls (tenant_id) WHERE state <> 'returned';
CREATE INDEX tasks_by_user ON tasks (user_id, tenant_id, created_at, id) WHERE user_id IS NOT NULL;
CREATE INDEX task_labels_newest ON task_labels (label, tenant_id, created_at, task_id);
CREATE INDEX audit_newest ON audit (tenant_id, created_at, id);
CREATE INDEX audit_by_actor ON audit (actor, tenant_id, created_at, id);
CREATE INDEX audit_by_action ON audit (action, tenant_id, created_at, id);
CREATE INDEX audit_by_task ON audit (task_id);
CREATE INDEX usage_days_by_user ON usage_days (tenant_id, user_id, day);
CREATE INDEX spend_caps_changed ON spend_caps (changed_at);
CREATE INDEX spend_waits_smallest ON spend_waits (tenant_id, usd);
CREATE INDEX spend_waits_in_line ON spend_waits (tenant_id, rank);
CREATE INDEX bulk_actions_due ON bulk_actions (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX bulk_actions_newest ON bulk_actions (tenant_id, created_at, id);
CREATE INDEX erasures_due ON erasures (next_at) WHERE next_at IS NOT NULL;
COMMIT;
