BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	name VARCHAR, 
	scopes JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('b0ef9067eb71','acme','71d3ae7049f776bb5e6db6eb3f3cbe462d66b24380847bd959cbc80a6053d6cf',NULL,'["*"]',1.79884522630707073204e+09,NULL);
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
CREATE TABLE cache (
	tenant_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, "key")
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
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79884522658361077304e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":22.4}',1.79884522660599803925e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',3,'acme','model.replied','model:0','"@0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":154,"output_tokens":18,"cost_usd":0.000452},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\": \"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":64.1,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"parts":[{"tool_name":"lookup","args":"{\"key\": \"a\"}","tool_call_id":"call_s0_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"},{"tool_name":"ask","args":"{\"question\": \"x\"}","tool_call_id":"call_s0_1","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":154,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":18,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-01T23:13:46.694037Z","request_timestamp":"2027-01-01T23:13:46.672210Z","duration":"PT0.02739S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:46829/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}',1.79884522673979401589e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',4,'acme','tool.finished','tool:0','"lookup 15abefcb685c@1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":{"value":"A"},"latency_ms":77.1,"retries":0,"cached":false,"artifacts":[]}',1.79884522683832097054e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',5,'acme','model.replied','model:1','"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":154,"output_tokens":9,"cost_usd":0.00038},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":8.7,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"parts":[{"tool_name":"lookup","args":"{\"key\": \"b\"}","tool_call_id":"call_s0_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":154,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":9,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-01T23:13:46.851850Z","request_timestamp":"2027-01-01T23:13:46.844977Z","duration":"PT0.007722S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:46829/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}',1.79884522685575127601e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',6,'acme','tool.finished','tool:2','"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":{"value":"B"},"latency_ms":1.3,"retries":0,"cached":false,"artifacts":[]}',1.79884522686317849162e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',7,'acme','model.replied','model:2','"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":209,"output_tokens":9,"cost_usd":0.00049},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\": 5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":7.2,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1","tool:2"]},"kept":{"parts":[{"tool_name":"refund","args":"{\"cents\": 5}","tool_call_id":"call_s1_0","tool_kind":null,"ui_visibility":null,"id":null,"provider_name":null,"provider_details":null,"part_kind":"tool-call"}],"usage":{"input_tokens":209,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":9,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{},"cost":null},"model_name":"gpt-4.1","model_id":null,"timestamp":"2027-01-01T23:13:46.875521Z","request_timestamp":"2027-01-01T23:13:46.869957Z","duration":"PT0.006355S","kind":"response","provider_name":"openai","provider_url":"http://127.0.0.1:46829/v1/","pricing_provider":null,"canonical_system":"openai","provider_details":{"finish_reason":"tool_calls"},"provider_response_id":"chatcmpl-scripted","finish_reason":"tool_call","run_id":null,"conversation_id":null,"metadata":{"__pydantic_ai__":{"context_window":{"model_name":"gpt-4.1","tokens":1000000}}},"workspace_ref":null,"history_digest":null,"failed_attempts":null,"state":"complete"}}',1.79884522687884545327e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',8,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"refund","approval_id":"102b2408-c3e6-4427-a4e4-21659193e7b8"}',1.79884522688994979858e+09);
INSERT INTO "journal" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712',9,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79884522689985942847e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79884522691420507432e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":9.3}',1.79884522692351675032e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',3,'acme','model.replied','model:0','"@0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":137,"output_tokens":18,"cost_usd":0.000418},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\": \"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":215.1,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"id":"resp_4","output":[{"arguments":"{\"key\": \"a\"}","call_id":"call_s0_0","name":"lookup","type":"function_call","id":"fc_4_0","status":"completed"},{"arguments":"{\"question\": \"x\"}","call_id":"call_s0_1","name":"ask","type":"function_call","id":"fc_4_1","status":"completed"}],"usage":{"input_tokens":137,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":18,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":155}}}',1.79884522715310168263e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',4,'acme','tool.finished','tool:0','"lookup 15abefcb685c@1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":{"value":"A"},"latency_ms":4.4,"retries":0,"cached":false,"artifacts":[]}',1.79884522716765403744e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',5,'acme','model.replied','model:1','"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":137,"output_tokens":9,"cost_usd":0.000346},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":11.0,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"id":"resp_5","output":[{"arguments":"{\"key\": \"b\"}","call_id":"call_s0_0","name":"lookup","type":"function_call","id":"fc_5_0","status":"completed"}],"usage":{"input_tokens":137,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":146}}}',1.79884522717945814131e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',6,'acme','tool.finished','tool:2','"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":{"value":"B"},"latency_ms":1.4,"retries":0,"cached":false,"artifacts":[]}',1.79884522718720364564e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',7,'acme','model.replied','model:2','"@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/1#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":189,"output_tokens":9,"cost_usd":0.00045},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\": 5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":5.8,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1",{"role":"tool","content":"{''value'': ''B''}"}]},"kept":{"id":"resp_6","output":[{"arguments":"{\"cents\": 5}","call_id":"call_s1_0","name":"refund","type":"function_call","id":"fc_6_0","status":"completed"}],"usage":{"input_tokens":189,"input_tokens_details":{"cache_write_tokens":0,"cached_tokens":0,"cache_write_tokens_details":{"ttl_12h_tokens":0,"ttl_30m_tokens":0}},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":198}}}',1.79884522719872450829e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',8,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"refund","approval_id":"3e1a595b-12c5-4bcd-8350-f0f99a9a6ca3"}',1.79884522720340490342e+09);
INSERT INTO "journal" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879',9,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79884522720782446866e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79884522721308898925e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":3.9}',1.7988452272170124054e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',3,'acme','model.replied','model:0','"@0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":128,"output_tokens":18,"cost_usd":0.0004},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\":\"a\"}"},{"id":"call_s0_1","name":"ask","arguments":"{\"question\":\"x\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":13.5,"prompt":[{"role":"system","content":"Be brief."},{"role":"user","content":"q"}],"sent":{"messages":[0,1],"tools":["lookup","ask"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d387-e0e5-774b-b7cf-0c8f6994f8ec","tool_calls":[{"type":"tool_call","id":"call_s0_0","name":"lookup","args":{"key":"a"}},{"type":"tool_call","id":"call_s0_1","name":"ask","args":{"question":"x"}}],"usage_metadata":{"input_tokens":128,"output_tokens":18,"total_tokens":146,"input_token_details":{},"output_token_details":{}}}}',1.79884522725153279303e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',4,'acme','tool.finished','tool:0','"lookup 15abefcb685c@1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"a"},"result":"{\"value\": \"A\"}","latency_ms":14.3,"retries":0,"cached":false,"artifacts":[]}',1.7988452272781915664e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',5,'acme','model.replied','model:1','"@1.0daa750c83.0/0~c7d253870a-bd75039fad.0/0#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":127,"output_tokens":9,"cost_usd":0.000326},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\":\"b\"}"}],"reasoning":"","model":"gpt-4.1","latency_ms":19.7,"prompt":[{"role":"user","content":"x"}],"sent":{"base":"model:0","messages":[[0,1],0],"tools":["lookup","refund"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d387-e107-77b1-92af-d31c17b08f1b","tool_calls":[{"type":"tool_call","id":"call_s0_0","name":"lookup","args":{"key":"b"}}],"usage_metadata":{"input_tokens":127,"output_tokens":9,"total_tokens":136,"input_token_details":{},"output_token_details":{}}}}',1.79884522729012322423e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',6,'acme','tool.finished','tool:2','"lookup 817192b37bd4@1.0daa750c83.0/0~c7d253870a-bd75039fad.0/1.2adfcb6b93#0"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"b"},"result":"{\"value\": \"B\"}","latency_ms":2.1,"retries":0,"cached":false,"artifacts":[]}',1.79884522730682253838e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',7,'acme','model.replied','model:2','"@1.0daa750c83.0/0~c7d253870a-bd75039fad.0/1#0"',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":187,"output_tokens":9,"cost_usd":0.000446},"text":"","tool_calls":[{"id":"call_s1_0","name":"refund","arguments":"{\"cents\":5}"}],"reasoning":"","model":"gpt-4.1","latency_ms":11.0,"prompt":[],"sent":{"base":"model:1","messages":[[0,2],"model:1","tool:2"]},"kept":{"content":"","response_metadata":{"model_provider":"openai","finish_reason":"tool_calls","normalized_finish_reason":"tool_call","model_name":"gpt-4.1"},"id":"lc_run--01a2d387-e137-715c-8201-49b6214052f4","tool_calls":[{"type":"tool_call","id":"call_s1_0","name":"refund","args":{"cents":5}}],"usage_metadata":{"input_tokens":187,"output_tokens":9,"total_tokens":196,"input_token_details":{},"output_token_details":{}}}}',1.79884522733523702624e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',8,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"refund","approval_id":"0170a9b0-6fa9-42c5-b905-c8033b9342bc"}',1.798845227342247963e+09);
INSERT INTO "journal" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd',9,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79884522734676408767e+09);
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
INSERT INTO "questions" VALUES('102b2408-c3e6-4427-a4e4-21659193e7b8','75d0a1a0-ad1c-442f-9371-60a3352f8712','acme','75d0a1a0-ad1c-442f-9371-60a3352f8712','75d0a1a0-ad1c-442f-9371-60a3352f8712','pending',NULL,'{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/2.dd8ea15bd4#0","reads":1}','{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}',NULL,1.79884522688994979858e+09,NULL);
INSERT INTO "questions" VALUES('3e1a595b-12c5-4bcd-8350-f0f99a9a6ca3','4a72ac73-b917-4057-87ef-cad6c76fa879','acme','4a72ac73-b917-4057-87ef-cad6c76fa879','4a72ac73-b917-4057-87ef-cad6c76fa879','pending',NULL,'{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-2d711642b7.0/2.dd8ea15bd4#0","reads":1}','{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}',NULL,1.79884522720340490342e+09,NULL);
INSERT INTO "questions" VALUES('0170a9b0-6fa9-42c5-b905-c8033b9342bc','e0982c9d-7458-4aa5-b7c5-bf8d968351fd','acme','e0982c9d-7458-4aa5-b7c5-bf8d968351fd','e0982c9d-7458-4aa5-b7c5-bf8d968351fd','pending',NULL,'{"key":"tool:3/confirmation","identity":"refund 413b9e0608f5@1.0daa750c83.0/0~c7d253870a-bd75039fad.0/2.dd8ea15bd4#0","reads":1}','{"kind":"approval","reason":"confirmation","tool":"refund","args":{"cents":5},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}',NULL,1.798845227342247963e+09,NULL);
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
	content BLOB NOT NULL, 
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
	created_at DOUBLE NOT NULL, 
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
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0005');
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
INSERT INTO "tasks" VALUES('75d0a1a0-ad1c-442f-9371-60a3352f8712','acme','75d0a1a0-ad1c-442f-9371-60a3352f8712',NULL,NULL,'75d0a1a0-ad1c-442f-9371-60a3352f8712','pydantic-ai',NULL,'default','default acme pydantic-ai ','q',1,'paused',1,NULL,0,1.79884522658361077304e+09,1,1,0,0,NULL,'~0005 2c720c10-db6e-4663-8e84-d73334171ff3:0',9,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"planner":"reactive","request_digest":"877faaab9fb4a54037a8f0dcf6c9e98f"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":517,"output_tokens":36,"cost_usd":0.001322,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":517,"output_tokens":36,"cost_usd":0.001322,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"q"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"102b2408-c3e6-4427-a4e4-21659193e7b8","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null}',NULL,NULL,NULL,1.79884522658361077304e+09,1.79884522658361077304e+09,1.79884522659942436219e+09,1.79884522660599803925e+09,1.79884522689985942847e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('4a72ac73-b917-4057-87ef-cad6c76fa879','acme','4a72ac73-b917-4057-87ef-cad6c76fa879',NULL,NULL,'4a72ac73-b917-4057-87ef-cad6c76fa879','openai-agents',NULL,'default','default acme openai-agents ','q',1,'paused',1,NULL,0,1.79884522691420507432e+09,1,1,0,0,NULL,'~0005 2c720c10-db6e-4663-8e84-d73334171ff3:1',9,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"planner":"reactive","request_digest":"5530fb6e4738cfae99df4907bcd81298"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":463,"output_tokens":36,"cost_usd":0.001214,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":463,"output_tokens":36,"cost_usd":0.001214,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"q"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"3e1a595b-12c5-4bcd-8350-f0f99a9a6ca3","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null}',NULL,NULL,NULL,1.79884522691420507432e+09,1.79884522691420507432e+09,1.79884522692233824727e+09,1.79884522692351675032e+09,1.79884522720782446866e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('e0982c9d-7458-4aa5-b7c5-bf8d968351fd','acme','e0982c9d-7458-4aa5-b7c5-bf8d968351fd',NULL,NULL,'e0982c9d-7458-4aa5-b7c5-bf8d968351fd','langchain',NULL,'default','default acme langchain ','q',1,'paused',1,NULL,0,1.79884522721308898925e+09,1,1,0,0,NULL,'~0005 2c720c10-db6e-4663-8e84-d73334171ff3:2',9,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"planner":"reactive","request_digest":"eb591fd99977111e2fc483e35393ce83"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":442,"output_tokens":36,"cost_usd":0.001172,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":442,"output_tokens":36,"cost_usd":0.001172,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"q"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"0170a9b0-6fa9-42c5-b905-c8033b9342bc","reason":"confirmation","tool":"refund","args":{"cents":5}},"resume_token":null}',NULL,NULL,NULL,1.79884522721308898925e+09,1.79884522721308898925e+09,1.79884522721661114694e+09,1.7988452272170124054e+09,1.79884522734676408767e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "workers" VALUES('2c720c10-db6e-4663-8e84-d73334171ff3','loom','["default"]',200,1.79884522629766750332e+09,1798845241.29767);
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
COMMIT;
