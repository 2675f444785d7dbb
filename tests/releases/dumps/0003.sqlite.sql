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
INSERT INTO "api_keys" VALUES('e4d51ed011da','acme','088de7ed5d315473faddba7ce47339ab7607377f8bb7691a0d6f77bb0b392b8a',NULL,'["*"]',1.79823134459141445156e+09,NULL);
CREATE TABLE artifacts (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	gate_id VARCHAR, 
	name VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "artifacts" VALUES('5fdcc7fb-275d-4175-b9ac-8a163484cebc','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134538959312437e+09);
INSERT INTO "artifacts" VALUES('b660e149-ba08-4269-8341-9ef4e760b9a9','78300dd4-9cff-46b1-9439-1a735c81d130','acme','78300dd4-9cff-46b1-9439-1a735c81d130',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134546408081057e+09);
INSERT INTO "artifacts" VALUES('1eb107bd-f5aa-4906-855f-0b55a8a2a471','2a67c1ca-9df1-4147-a02d-6c0f79965a5b','acme','2a67c1ca-9df1-4147-a02d-6c0f79965a5b',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134550252342221e+09);
INSERT INTO "artifacts" VALUES('29600ae2-ce49-4ed8-9a18-278b00977191','bd6b6a16-44ac-4a3d-8bad-303a73923cb7','acme','bd6b6a16-44ac-4a3d-8bad-303a73923cb7',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134557540535924e+09);
INSERT INTO "artifacts" VALUES('3bff67ca-252d-410e-a300-778b6e808f11','9e203242-5227-429e-a848-45c564909f9f','acme','9e203242-5227-429e-a848-45c564909f9f',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134564140605924e+09);
INSERT INTO "artifacts" VALUES('7ed22ba9-e2ac-484a-a882-c979eb25e84c','df5245fa-1716-4301-9fd6-d08c815925f3','acme','2837dde3-4ca4-4b55-8fe9-ced31757c082',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134576733875277e+09);
INSERT INTO "artifacts" VALUES('7a951def-ddfd-4ef0-a7fc-5a2667a45617','a3e306cf-1a46-426e-a389-02cdf28cf220','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.79823134594279146199e+09);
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
INSERT INTO "inbox" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220','steering:e81001a4735d44639f3aa75cb24b88e7','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.79823134590967392918e+09);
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
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134486018133167e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":21.2}',1.79823134488141393662e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":468.4,"prompt":[{"role":"user","content":"complete"}]}',1.79823134537919759748e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":9.6,"retries":0,"cached":false,"artifacts":[{"id":"5fdcc7fb-275d-4175-b9ac-8a163484cebc","name":"file.txt","type":"text/plain","size":4}]}',1.79823134539601945875e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":28.1,"prompt":[]}',1.7982313454287183284e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":572.3,"stats":{"messages":5}}',1.79823134543243670462e+09);
INSERT INTO "journal" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134544471240048e+09);
INSERT INTO "journal" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":8.8}',1.7982313454535121918e+09);
INSERT INTO "journal" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.4,"prompt":[{"role":"user","content":"failed"}]}',1.79823134546065330503e+09);
INSERT INTO "journal" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.3,"retries":0,"cached":false,"artifacts":[{"id":"b660e149-ba08-4269-8341-9ef4e760b9a9","name":"file.txt","type":"text/plain","size":4}]}',1.79823134546698975557e+09);
INSERT INTO "journal" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":25.5,"stats":null}',1.79823134547024106981e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.798231345479137659e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":8.0}',1.79823134548709583288e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.3,"prompt":[{"role":"user","content":"approval"}]}',1.79823134549910783764e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.2,"retries":0,"cached":false,"artifacts":[{"id":"1eb107bd-f5aa-4906-855f-0b55a8a2a471","name":"file.txt","type":"text/plain","size":4}]}',1.79823134550739550593e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[]}',1.79823134551440858841e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"2b3b6107-1e57-4126-b105-d3d7b61762e6"}',1.79823134551884436602e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79823134552757048611e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79823134553857016558e+09);
INSERT INTO "journal" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":59.4,"stats":null}',1.79823134553857016558e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134554912614823e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":8.5}',1.79823134555766224861e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.5,"prompt":[{"role":"user","content":"approval"}]}',1.79823134556850242615e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.8,"retries":0,"cached":false,"artifacts":[{"id":"29600ae2-ce49-4ed8-9a18-278b00977191","name":"file.txt","type":"text/plain","size":4}]}',1.79823134557887649538e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.4,"prompt":[]}',1.79823134558700942989e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"ae62449e-4bfd-460a-9892-33296f2d2fa6"}',1.79823134559217357635e+09);
INSERT INTO "journal" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79823134559914445877e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134561182713508e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":10.1}',1.7982313456218957901e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.7,"prompt":[{"role":"user","content":"asking"}]}',1.79823134563301658631e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.3,"retries":0,"cached":false,"artifacts":[{"id":"3bff67ca-252d-410e-a300-778b6e808f11","name":"file.txt","type":"text/plain","size":4}]}',1.7982313456442747116e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[]}',1.79823134565650033945e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.7982313456633028984e+09);
INSERT INTO "journal" VALUES('9e203242-5227-429e-a848-45c564909f9f',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.79823134567474269868e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134568624973294e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":11.2}',1.79823134569745850565e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.7,"prompt":[{"role":"user","content":"parent"}]}',1.79823134570559382437e+09);
INSERT INTO "journal" VALUES('df5245fa-1716-4301-9fd6-d08c815925f3',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134571113729478e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"df5245fa-1716-4301-9fd6-d08c815925f3","agent":"lead","tool":null}',1.79823134571113729478e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"df5245fa-1716-4301-9fd6-d08c815925f3","status":"pending"}}',1.79823134571113729478e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.9,"prompt":[]}',1.79823134572572016715e+09);
INSERT INTO "journal" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79823134573170232775e+09);
INSERT INTO "journal" VALUES('df5245fa-1716-4301-9fd6-d08c815925f3',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":33.9}',1.79823134574506044392e+09);
INSERT INTO "journal" VALUES('df5245fa-1716-4301-9fd6-d08c815925f3',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.3,"prompt":[{"role":"user","content":"running"}]}',1.79823134575797438615e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134576183462146e+09);
INSERT INTO "journal" VALUES('df5245fa-1716-4301-9fd6-d08c815925f3',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":10.2,"retries":0,"cached":false,"artifacts":[{"id":"7ed22ba9-e2ac-484a-a882-c979eb25e84c","name":"file.txt","type":"text/plain","size":4}]}',1.79823134577157568931e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":27.7}',1.79823134578958201404e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.9,"prompt":[{"role":"user","content":"gated"}]}',1.79823134579984354967e+09);
INSERT INTO "journal" VALUES('c1c5c02f-208a-4472-abb2-43fb3532a9a5',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134580307698255e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"c1c5c02f-208a-4472-abb2-43fb3532a9a5","agent":"lead","tool":null}',1.79823134580307698255e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"c1c5c02f-208a-4472-abb2-43fb3532a9a5","status":"pending"}}',1.79823134580307698255e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[]}',1.79823134581155180929e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79823134581565451627e+09);
INSERT INTO "journal" VALUES('8c90bf18-9ee7-4f81-8ea7-9add89efa1b1',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134582539582255e+09);
INSERT INTO "journal" VALUES('c1c5c02f-208a-4472-abb2-43fb3532a9a5',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":27.4}',1.79823134583046269417e+09);
INSERT INTO "journal" VALUES('c1c5c02f-208a-4472-abb2-43fb3532a9a5',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.7,"prompt":[{"role":"user","content":"quick"}]}',1.79823134584265065197e+09);
INSERT INTO "journal" VALUES('8c90bf18-9ee7-4f81-8ea7-9add89efa1b1',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":22.6}',1.7982313458480110169e+09);
INSERT INTO "journal" VALUES('c1c5c02f-208a-4472-abb2-43fb3532a9a5',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":51.2,"stats":{"messages":3}}',1.79823134585425662996e+09);
INSERT INTO "journal" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"0b92acc8-87b0-440c-a253-c1dfecf576d3","child_id":"c1c5c02f-208a-4472-abb2-43fb3532a9a5"}',1.79823134585425758362e+09);
INSERT INTO "journal" VALUES('8c90bf18-9ee7-4f81-8ea7-9add89efa1b1',3,'acme','model.queued','model:0/try.0.0/queued.0','""',1,'{"call_id":"5d70e392-8f31-4a42-9dda-3cd09c5e808f","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}',1.79823134586303901667e+09);
INSERT INTO "journal" VALUES('8c90bf18-9ee7-4f81-8ea7-9add89efa1b1',4,'acme','task.waiting',NULL,'""',0,'{"reason":"provider"}',1.79823134586731863023e+09);
INSERT INTO "journal" VALUES('476d8e57-7a49-410d-955b-cd6e5960a49c',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134588198089598e+09);
INSERT INTO "journal" VALUES('476d8e57-7a49-410d-955b-cd6e5960a49c',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":7.6}',1.79823134588959670067e+09);
INSERT INTO "journal" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134589565849302e+09);
INSERT INTO "journal" VALUES('476d8e57-7a49-410d-955b-cd6e5960a49c',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[{"role":"user","content":"charging"}]}',1.79823134590240502356e+09);
INSERT INTO "journal" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.79823134590967392918e+09);
INSERT INTO "journal" VALUES('476d8e57-7a49-410d-955b-cd6e5960a49c',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79823134591846823691e+09);
INSERT INTO "journal" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":25.5}',1.7982313459211213589e+09);
INSERT INTO "journal" VALUES('97ec60f0-79fc-4061-aa48-5bfce89af9f9',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134592743062972e+09);
INSERT INTO "journal" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1.79823134593174052244e+09);
INSERT INTO "journal" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220',5,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}]}',1.79823134593975114819e+09);
INSERT INTO "journal" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220',6,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.3,"retries":0,"cached":false,"artifacts":[{"id":"7a951def-ddfd-4ef0-a7fc-5a2667a45617","name":"file.txt","type":"text/plain","size":4}]}',1.79823134594472837455e+09);
INSERT INTO "journal" VALUES('2ae3d2a6-8748-431a-9ca8-17b6bac369a1',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134595859456062e+09);
INSERT INTO "journal" VALUES('f8db32ca-3c45-4548-a436-40cdd3f6b4e8',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79823134596858334537e+09);
INSERT INTO "journal" VALUES('f8db32ca-3c45-4548-a436-40cdd3f6b4e8',2,'acme','pause.requested',NULL,'""',0,'{}',1.79823134597832536701e+09);
INSERT INTO "journal" VALUES('f8db32ca-3c45-4548-a436-40cdd3f6b4e8',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.79823134597832536701e+09);
INSERT INTO "journal" VALUES('ff60adec-35a9-4a0e-97b8-f9bdaff70f55',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7982313460140116214e+09);
INSERT INTO "journal" VALUES('54658d7d-2d78-459a-971a-63ff2941a917',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1798231346.0278);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "kept_secrets" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130','acme',X'67414141414142724C7455784C7147446970576169526E566C4D76686B6446755A6E524D5932455669317172352D72454336425442496A7668543662535741435F554C5348356A4D355F7848506E654E4A314D64766F64596A6472383175687338785673666F6739327947707553445F436D7A75416B6B3D',1.79883614547024106977e+09);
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
INSERT INTO "patches" VALUES('0b92acc8-87b0-440c-a253-c1dfecf576d3','c1c5c02f-208a-4472-abb2-43fb3532a9a5','acme','e5d07790-3bbc-43b1-9b6c-539bf8e85311',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.79823134580307698255e+09,1.79823134585425758362e+09,NULL);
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
INSERT INTO "questions" VALUES('2b3b6107-1e57-4126-b105-d3d7b61762e6','2a67c1ca-9df1-4147-a02d-6c0f79965a5b','acme','2a67c1ca-9df1-4147-a02d-6c0f79965a5b','2a67c1ca-9df1-4147-a02d-6c0f79965a5b','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79823134551884436602e+09,NULL);
INSERT INTO "questions" VALUES('ae62449e-4bfd-460a-9892-33296f2d2fa6','bd6b6a16-44ac-4a3d-8bad-303a73923cb7','acme','bd6b6a16-44ac-4a3d-8bad-303a73923cb7','bd6b6a16-44ac-4a3d-8bad-303a73923cb7','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79823134559217357635e+09,NULL);
INSERT INTO "questions" VALUES('b4852458-1158-418f-9c69-16464f069906','9e203242-5227-429e-a848-45c564909f9f','acme','9e203242-5227-429e-a848-45c564909f9f','9e203242-5227-429e-a848-45c564909f9f','pending','rt_LUfh14kfkwCaX5MF8LBsVUzVaVUAOUxb','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}',NULL,1.7982313456633028984e+09,NULL);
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
INSERT INTO "queued_model_calls" VALUES('5d70e392-8f31-4a42-9dda-3cd09c5e808f','8c90bf18-9ee7-4f81-8ea7-9add89efa1b1','acme','8c90bf18-9ee7-4f81-8ea7-9add89efa1b1','model:0','gathering','{"address":"http://127.0.0.1:35729/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}',NULL,3877,1.79823136586303901677e+09,30.0,NULL,'{"calls":1,"tokens":2142}',1.79823134586303901667e+09,NULL,X'67414141414142724C74557836674852635243563977557668635F4B2D5A2D394151556841306D4851705465626C5A4C755969657752344C36635535716F4B3879476872384F497551473148544B4D32497147595F4E62325834633349507868343457686F35736F4339344659456B526E477547576441436E43566E6B4C5959334B5A677343375A617A766F514C47584639655248474F76465479374374304F556D5F63557A627957715F3074594B7162514F6C45306C57476E6148615864474B53666A52555733315373586B5134476C4D4D396B6E65594A3767624643574E413673753465506B64304B4C7A6C6D4163624748465A34434352344D636D51625F59627964576348644F4C5968726967617A613274355F77686A35384D684A56544C75483057747051736D486E6A4F62686478424D4D6B4D73316E5F504B37466847737042726B6B305736587942454B456B2D48716D54715F477251494E6561385175704D79445F695739756B4B7577573842444C36474F58766E617961777942622D5233756151764A633348714352454B7444354353704D4A574E362D4652514435454F4C4D324F747030614465565A6F6E674435505655504664495F3936564763504D5756666978656C485830754A622D6377686A6530515A42456B5F505F625847646337486E76543056524C74536271532D546C31306A5452514A705041314E4C7364424E632D7348746D6E4D64586F7046764643577A3270364D3741396C6F622D4E487865514431323179575067632D76464672455F644A435A664A4A47764E50555F7744366F6E4B764E656B50516E4961446A41685272646E79612D5F49656656655575786467615670664D797A6A496173684F6447363538617162374A6F71363975424352646D4A5F4C3959387745646F556D6E5347514B47745F565A666567703674415253685450414A6A6E50447665433842436A6A504D7843595671665A586E6E7449346A4541474A34377A4B5565366E4D48636A64386F4A644E344F735F614B345A784562763851563368567076725770432D6D5F655F5437535F6A715A4A743330346A5237785444315864706F585F4E42676F6D5139687834527652306D46707639344262794D7847677450427967374D3359505A71666F7068587A50644552744555654744686548594768717747774D627369537131524A5A74466B775046734C5266746873645F686F77702D385F4841396D6B5738443662336E315F746F4B53536C425363614F745661634E6D67634241676D594437685A64654861744239645333366C586854517256527A4B79746F41394434754E4E76434454646A576D514B6555736768735161377A3259654E316D4C63712D52494E6A574534595476417A6C664B346C474D726844594557354C3937636137462D4C4B69466A53306A4B707235566B6864484F343464484451573370506878545779374E3758496169683946644359575463415066526E724D704C70737373736C38556F3642513546426C656478356253717A5541796D315456535A4552482D4E5246497861357763704C644F567A697849516247635151764A5A344F7874526D7037544752684D6A6D57343349677652624A77723439565976416D516E6F375574346A6C325A71744B5F6C4F3253667845515A545837436B50354A4E78775A7A324D543853416A756C4A356A36314E4C4467736E4C317272376637697746456D664163425A5053514F74626E61716577706A637A6335457863793967465777625F446D6E457A787952544C7637336F34734B327376344E30674162556A4446426B5550705436754A35304D624D4F71347344476A364D5F7450747647484966526B4C39614C5F42316D384B552D5F735553646E4A6A764A324567774B67355A6166516F59645533506B506C6A4852584366764852373858696C443774527A6A5451736B4D4A69767337416B675F394A32596B733853466F37464E57557A35722D41626A507472756C51636E6469624F574F5247376256327144556C2D66775558674C47414B726B556D6B357337644D4B52344B30364C6C6138415155454967315A50505F46365345516C424347436557656377523264747879553966435F57376F704863717558696E71414450722D47574F4856556E793478344650764873304335516B4A6246472D68305A6C376A3572595054536F764D706F7875314C656F7442487673564F6A76');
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
INSERT INTO "schedules" VALUES('d931c1a3-aba5-4e1e-872a-157a50bea349','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79823134600180864332e+09);
CREATE TABLE summaries (
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	summary JSON NOT NULL, 
	through DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, session_id, user_id)
);
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0003');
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
	ended_at DOUBLE, reserved JSON, 
	PRIMARY KEY (id), 
	CONSTRAINT tasks_worker CHECK ((state = 'running') = (worker_id IS NOT NULL)), 
	CONSTRAINT tasks_ended_have_a_reason CHECK ((state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)), 
	CONSTRAINT tasks_state CHECK (state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')), 
	CONSTRAINT tasks_secrets CHECK (unsettled OR secrets IS NULL)
);
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.79823134486018133167e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"5fdcc7fb-275d-4175-b9ac-8a163484cebc","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79823134486018133167e+09,1.79823134486018133167e+09,1.79823134487838721278e+09,1.79823134488141393662e+09,NULL,NULL,NULL,1.79823134543243670462e+09,NULL);
INSERT INTO "tasks" VALUES('78300dd4-9cff-46b1-9439-1a735c81d130','acme','78300dd4-9cff-46b1-9439-1a735c81d130',NULL,NULL,'78300dd4-9cff-46b1-9439-1a735c81d130','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.79823134544471240048e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"b660e149-ba08-4269-8341-9ef4e760b9a9","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.79823134544471240048e+09,1.79823134544471240048e+09,1.79823134545256257052e+09,1.7982313454535121918e+09,NULL,NULL,NULL,1.79823134547024106981e+09,NULL);
INSERT INTO "tasks" VALUES('2a67c1ca-9df1-4147-a02d-6c0f79965a5b','acme','2a67c1ca-9df1-4147-a02d-6c0f79965a5b',NULL,NULL,'2a67c1ca-9df1-4147-a02d-6c0f79965a5b','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.798231345479137659e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:2',9,0,0,0,1,0,1.09996795654296875e-02,'cancelled','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"1eb107bd-f5aa-4906-855f-0b55a8a2a471","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.798231345479137659e+09,1.798231345479137659e+09,1.79823134548631358145e+09,1.79823134548709583288e+09,NULL,NULL,NULL,1.79823134553857016558e+09,NULL);
INSERT INTO "tasks" VALUES('bd6b6a16-44ac-4a3d-8bad-303a73923cb7','acme','bd6b6a16-44ac-4a3d-8bad-303a73923cb7',NULL,NULL,'bd6b6a16-44ac-4a3d-8bad-303a73923cb7','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79823134554912614823e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"ae62449e-4bfd-460a-9892-33296f2d2fa6","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}',NULL,NULL,X'67414141414142724C7455786D6F544D31776C5048737A6D52476F5F566238776139415836677835345A61517A722D587753786E4C38717A3646454C395963793653324D4156596D574359646C75777A4349416A3844566B5F472D74686377626D4E4D37674A77795A6B457878696968796C4E3561436F3D',1.79823134554912614823e+09,1.79823134554912614823e+09,1.79823134555685019498e+09,1.79823134555766224861e+09,1.79823134559914445877e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('9e203242-5227-429e-a848-45c564909f9f','acme','9e203242-5227-429e-a848-45c564909f9f',NULL,NULL,'9e203242-5227-429e-a848-45c564909f9f','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.79823134561182713508e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_LUfh14kfkwCaX5MF8LBsVUzVaVUAOUxb"}',NULL,NULL,X'67414141414142724C74557848775252424F7646364B476935567A3366354F74694E3670786963343873687665626E324F4878366C585634544E3438515763574F6234657348734963644A6269554556675636774439746C51784A4331657863596D4B72774B4C4771456F3936574F33447A702D64636F3D',1.79823134561182713508e+09,1.79823134561182713508e+09,1.79823134562099146843e+09,1.7982313456218957901e+09,1.79823134567474269868e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('2837dde3-4ca4-4b55-8fe9-ced31757c082','acme','2837dde3-4ca4-4b55-8fe9-ced31757c082',NULL,NULL,'2837dde3-4ca4-4b55-8fe9-ced31757c082','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.79823134568624973294e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["df5245fa-1716-4301-9fd6-d08c815925f3"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C745578396166794B496B4D4B6444536579456A2D6C4559416E3442584331706157555F745739436172483944457355583038477756336A504E437856514D5434786A5349447736464D516A67696F5935727474542D69502D67317A476276726B3251704F365734657767523547493D',1.79823134568624973294e+09,1.79823134568624973294e+09,1.79823134569581389425e+09,1.79823134569745850565e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('df5245fa-1716-4301-9fd6-d08c815925f3','acme','2837dde3-4ca4-4b55-8fe9-ced31757c082',NULL,'2837dde3-4ca4-4b55-8fe9-ced31757c082','2837dde3-4ca4-4b55-8fe9-ced31757c082','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.79823134568624973294e+09,1,1,0,0,'e388602e-a820-4b61-9c40-587298ff1646','e388602e-a820-4b61-9c40-587298ff1646:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["2837dde3-4ca4-4b55-8fe9-ced31757c082"],"payers":["2837dde3-4ca4-4b55-8fe9-ced31757c082"],"cancelled_with":["2837dde3-4ca4-4b55-8fe9-ced31757c082"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C745578396166794B496B4D4B6444536579456A2D6C4559416E3442584331706157555F745739436172483944457355583038477756336A504E437856514D5434786A5349447736464D516A67696F5935727474542D69502D67317A476276726B3251704F365734657767523547493D',1.79823134571113729478e+09,1.79823134571113729478e+09,1.79823134574431037907e+09,1.79823134574506044392e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('e5d07790-3bbc-43b1-9b6c-539bf8e85311','acme','e5d07790-3bbc-43b1-9b6c-539bf8e85311',NULL,NULL,'e5d07790-3bbc-43b1-9b6c-539bf8e85311','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79823134576183462146e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["c1c5c02f-208a-4472-abb2-43fb3532a9a5"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7455784471687075456562665142586B68623251784E463265774753466368736A6D39565451516A6359586967703955644159497651726A774A394448635A4D3266744E5870575A2D42466253764E504E72777977636E48664876345041735F394E356352556B43586B385F75773D',1.79823134576183462146e+09,1.79823134576183462146e+09,1.79823134578883314128e+09,1.79823134578958201404e+09,1.79823134585425758362e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('c1c5c02f-208a-4472-abb2-43fb3532a9a5','acme','e5d07790-3bbc-43b1-9b6c-539bf8e85311',NULL,'e5d07790-3bbc-43b1-9b6c-539bf8e85311','e5d07790-3bbc-43b1-9b6c-539bf8e85311','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79823134576183462146e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["e5d07790-3bbc-43b1-9b6c-539bf8e85311"],"payers":["e5d07790-3bbc-43b1-9b6c-539bf8e85311"],"cancelled_with":["e5d07790-3bbc-43b1-9b6c-539bf8e85311"],"gate_id":"c1c5c02f-208a-4472-abb2-43fb3532a9a5","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79823134580307698255e+09,1.79823134580307698255e+09,1.79823134582465887073e+09,1.79823134583046269417e+09,1.79823134585425758362e+09,NULL,NULL,1.79823134585425662996e+09,NULL);
INSERT INTO "tasks" VALUES('8c90bf18-9ee7-4f81-8ea7-9add89efa1b1','acme','8c90bf18-9ee7-4f81-8ea7-9add89efa1b1',NULL,NULL,'8c90bf18-9ee7-4f81-8ea7-9add89efa1b1','lead',NULL,'default','default acme lead ','quick',1,'waiting',1,NULL,0,1.79823134582539582255e+09,1,1,0,0,NULL,'e388602e-a820-4b61-9c40-587298ff1646:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"calls":["5d70e392-8f31-4a42-9dda-3cd09c5e808f"]}','{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7455784A6E526332366449482D366464386836705A4B67564A304F5F717132505151516F325F616376657764625F317354793644635A6A714955574D50373761722D7949375A4636557A47537331386E76335252624B664463506F777878543263474E38734B4E365562755574303D',1.79823134582539582255e+09,1.79823134582539582255e+09,1.79823134584019374846e+09,1.7982313458480110169e+09,NULL,NULL,NULL,NULL,'{"calls":1,"tokens":2142}');
INSERT INTO "tasks" VALUES('476d8e57-7a49-410d-955b-cd6e5960a49c','acme','476d8e57-7a49-410d-955b-cd6e5960a49c',NULL,NULL,'476d8e57-7a49-410d-955b-cd6e5960a49c','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1.79823134588198089598e+09,1,1,0,0,'e388602e-a820-4b61-9c40-587298ff1646','e388602e-a820-4b61-9c40-587298ff1646:10',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7455786F52786173466E5669656E714C5F6D6A42735A555750507362555636786F696844496A7077306B7841725A584D4775484658326762527435424454456152707568503466435A445156567736547435764D6435794E71414F727866466870684B6F706361645343544C4B513D',1.79823134588198089598e+09,1.79823134588198089598e+09,1.79823134588888192174e+09,1.79823134588959670067e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('a3e306cf-1a46-426e-a389-02cdf28cf220','acme','busy',NULL,NULL,'a3e306cf-1a46-426e-a389-02cdf28cf220','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.79823134589565849302e+09,1,1,0,0,'e388602e-a820-4b61-9c40-587298ff1646','e388602e-a820-4b61-9c40-587298ff1646:11',6,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7455785F6368596D41596149524F6D647149704E7677713769414B7078503843734D7A7238575836697756466A734D57534231356D6F74537532376E6A582D2D684477626670653359766B52734E567A4A754E3059466E4A58594A64696E6C636F794E4276687332424362364D733D',1.79823134589565849302e+09,1.79823134589565849302e+09,1.79823134590900969497e+09,1.7982313459211213589e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('97ec60f0-79fc-4061-aa48-5bfce89af9f9','acme','busy',NULL,NULL,'97ec60f0-79fc-4061-aa48-5bfce89af9f9','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.79823134592743062972e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7455785164653353686C6D5378564632713975397333583770574C616241325831416873713138536F337742694B5565346E70305675485A3547594D327138734F4A3767627673724E52734E666A506D3359445847766D7932526A5441787A72697A7276397734445839697A39303D',1.79823134592743062972e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('2ae3d2a6-8748-431a-9ca8-17b6bac369a1','acme','2ae3d2a6-8748-431a-9ca8-17b6bac369a1',NULL,NULL,'2ae3d2a6-8748-431a-9ca8-17b6bac369a1','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79823134595859456062e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C745578334F6775465F7357444F5A4F44746F74645F427648506565484A7461716E5156435756366E5A5F583561327379326D6C433441775F6431386362486849692D46336165626F33566A42712D35583364436B7A5A38582D4878596B676770466C3639565A5A7559622D7177303D',1.79823134595859456062e+09,1.79823134595859456062e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('f8db32ca-3c45-4548-a436-40cdd3f6b4e8','acme','f8db32ca-3c45-4548-a436-40cdd3f6b4e8',NULL,NULL,'f8db32ca-3c45-4548-a436-40cdd3f6b4e8','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79823134596858334537e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null}',NULL,NULL,X'67414141414142724C745578624C2D44713262724F54734241544D4C6365562D754B3230495F5F6E784E5A797A6F79613266435F7558577354564759724D464F78504F5362576F563748514739536F5A494263664B6B694A767A576F706575796D66656D6341524D7A515F5A37687449467963776D79343D',1.79823134596858334537e+09,1.79823134596858334537e+09,NULL,NULL,1.79823134597832536701e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('ff60adec-35a9-4a0e-97b8-f9bdaff70f55','acme','ff60adec-35a9-4a0e-97b8-f9bdaff70f55',NULL,NULL,'ff60adec-35a9-4a0e-97b8-f9bdaff70f55','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.7982313460140116214e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C74557970764C382D7570674B56644E755970782D633641596564316E7031786147594F6D75385F7367753069466E5366482D357741567433665231556B384C6247754E7352697577564E356F2D755F46546B73643936512D4B654C54522D416E4447595765505F686A774E487A773D',1.7982313460140116214e+09,1.7982313460140116214e+09,1.79823134602088594439e+09,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('54658d7d-2d78-459a-971a-63ff2941a917','acme','54658d7d-2d78-459a-971a-63ff2941a917',NULL,NULL,'54658d7d-2d78-459a-971a-63ff2941a917','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1798231346.0278,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798231356.024296,"request_digest":"d3373b033951d7df2b1ddbd48899c320","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7455795275796C46327446464F4D31766A49434B3474644B6D666D6F4477415F354E39446F5474594772715878345344764D7078305961624E6B6D53717672337567386A506E7042664C3677475F5465394A497845706C5352462D36686E426D5F637453684F5A396845727243383D',1798231346.0278,NULL,NULL,NULL,NULL,1.79823135602429604526e+09,NULL,NULL,NULL);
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
INSERT INTO "workers" VALUES('e388602e-a820-4b61-9c40-587298ff1646','loom','["default"]',200,1.79823134458643627171e+09,1.79823135958643746373e+09);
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
CREATE INDEX artifacts_by_session ON artifacts (session_id, tenant_id, created_at);
CREATE INDEX ix_artifacts_task_id ON artifacts (task_id);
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
COMMIT;
