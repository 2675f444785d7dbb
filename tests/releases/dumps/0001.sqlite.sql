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
INSERT INTO "api_keys" VALUES('47d13957a7f8','acme','6974d3ffa2a71a2df99b0bb50ca93288f0cd702a6d2ca9b5c74ea02332dfd8b4',NULL,'["*"]',1.79818490166174101826e+09,NULL);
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
INSERT INTO "artifacts" VALUES('7aae53bd-954b-4af9-bddf-bc130e33c1b1','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490339518165591e+09);
INSERT INTO "artifacts" VALUES('093116f9-a843-46cf-aad6-8387184e2435','3469ff93-9b63-4973-8d24-092142313083','acme','3469ff93-9b63-4973-8d24-092142313083',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490346120452884e+09);
INSERT INTO "artifacts" VALUES('ab5a84c2-32a6-4768-b988-394ad6f78949','20b0303c-2fa6-44f0-827e-119800495ad9','acme','20b0303c-2fa6-44f0-827e-119800495ad9',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490349345016477e+09);
INSERT INTO "artifacts" VALUES('e1a665a7-ee6a-4c0f-a4a8-e8267df52104','078e7e5d-14b1-43fa-87ab-2bd6211f4620','acme','078e7e5d-14b1-43fa-87ab-2bd6211f4620',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490354976296425e+09);
INSERT INTO "artifacts" VALUES('19e99ab1-4095-4581-982d-10bad0c21c97','c3a05b4c-70da-415e-9b4e-6079a03247bf','acme','c3a05b4c-70da-415e-9b4e-6079a03247bf',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490360231733322e+09);
INSERT INTO "artifacts" VALUES('de74634a-66af-4ef5-9af9-d5f950e9e1fd','bb95359d-c0b1-4598-8f8c-5ef745e7aa29','acme','189ba477-54e2-418c-9bc4-a1e48cd0d3c2',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490370410585398e+09);
INSERT INTO "artifacts" VALUES('4ae80559-3630-4cfd-9690-05ccf5cd1778','7f490e34-3b82-4d2a-9c44-23c34e7c3bbb','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.79818490382543516156e+09);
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
INSERT INTO "inbox" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb','steering:3cfdec2d8cd7440ea76e57e7cd39adb2','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.79818490378350710865e+09);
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
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490206539726254e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":17.8}',1.79818490208320760732e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1269.6,"prompt":[{"role":"user","content":"complete"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818490338461136821e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":9.5,"retries":0,"cached":false,"artifacts":[{"id":"7aae53bd-954b-4af9-bddf-bc130e33c1b1","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490339788866045e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":32.1,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2}}',1.79818490343336915976e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":1370.7,"stats":{"messages":5}}',1.79818490343609404561e+09);
INSERT INTO "journal" VALUES('3469ff93-9b63-4973-8d24-092142313083',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7981849034446008205e+09);
INSERT INTO "journal" VALUES('3469ff93-9b63-4973-8d24-092142313083',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":7.6}',1.79818490345215129854e+09);
INSERT INTO "journal" VALUES('3469ff93-9b63-4973-8d24-092142313083',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[{"role":"user","content":"failed"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818490345823788637e+09);
INSERT INTO "journal" VALUES('3469ff93-9b63-4973-8d24-092142313083',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.3,"retries":0,"cached":false,"artifacts":[{"id":"093116f9-a843-46cf-aad6-8387184e2435","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490346334242816e+09);
INSERT INTO "journal" VALUES('3469ff93-9b63-4973-8d24-092142313083',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":21.0,"stats":null}',1.79818490346561765669e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490347318267821e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":7.3}',1.79818490348052716252e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818490348837041852e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.4,"retries":0,"cached":false,"artifacts":[{"id":"ab5a84c2-32a6-4768-b988-394ad6f78949","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490349637770658e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',5,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.6,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}',1.7981849035029335022e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"34b88bab-7666-4c02-a423-8e0b624dc306"}',1.79818490350532412527e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.7981849035091838837e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79818490352206730841e+09);
INSERT INTO "journal" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":48.9,"stats":null}',1.79818490352206730841e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490352958178517e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":7.7}',1.79818490353724408153e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818490354707336423e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":4.7,"retries":0,"cached":false,"artifacts":[{"id":"e1a665a7-ee6a-4c0f-a4a8-e8267df52104","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490355420589447e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',5,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}',1.79818490355974721912e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"dc110c8e-7695-4aef-b724-2a609e89bf5b"}',1.79818490356717610358e+09);
INSERT INTO "journal" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79818490357246875757e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490358313751217e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":6.9}',1.79818490359001183515e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.9,"prompt":[{"role":"user","content":"asking"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818490359987354283e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.3,"retries":0,"cached":false,"artifacts":[{"id":"19e99ab1-4095-4581-982d-10bad0c21c97","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490360639381413e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',5,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.8,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6}}',1.79818490361155772206e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.79818490361701154708e+09);
INSERT INTO "journal" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.79818490362225913998e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490363656067849e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":8.3}',1.79818490364490604399e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.6,"prompt":[{"role":"user","content":"parent"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11}}',1.79818490365443944931e+09);
INSERT INTO "journal" VALUES('bb95359d-c0b1-4598-8f8c-5ef745e7aa29',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490365841341022e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"bb95359d-c0b1-4598-8f8c-5ef745e7aa29","agent":"lead","tool":null}',1.79818490365841341022e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"bb95359d-c0b1-4598-8f8c-5ef745e7aa29","status":"pending"},"usage":{"tool_calls":1}}',1.79818490365841341022e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',6,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.0,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6}}',1.79818490367102193829e+09);
INSERT INTO "journal" VALUES('bb95359d-c0b1-4598-8f8c-5ef745e7aa29',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":19.2}',1.79818490367765426631e+09);
INSERT INTO "journal" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79818490368485760688e+09);
INSERT INTO "journal" VALUES('bb95359d-c0b1-4598-8f8c-5ef745e7aa29',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[{"role":"user","content":"running"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818490369084167486e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490369877314561e+09);
INSERT INTO "journal" VALUES('bb95359d-c0b1-4598-8f8c-5ef745e7aa29',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.9,"retries":0,"cached":false,"artifacts":[{"id":"de74634a-66af-4ef5-9af9-d5f950e9e1fd","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490370739293097e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":24.6}',1.79818490372340202337e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.5,"prompt":[{"role":"user","content":"gated"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18}}',1.79818490373391914362e+09);
INSERT INTO "journal" VALUES('1ae68c2c-57b0-4093-907c-26c8680dcf83',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7981849037372398376e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"1ae68c2c-57b0-4093-907c-26c8680dcf83","agent":"lead","tool":null}',1.7981849037372398376e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"1ae68c2c-57b0-4093-907c-26c8680dcf83","status":"pending"},"usage":{"tool_calls":1}}',1.7981849037372398376e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',6,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.6,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6}}',1798184903.74651);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79818490375375771529e+09);
INSERT INTO "journal" VALUES('1ae68c2c-57b0-4093-907c-26c8680dcf83',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":18.9}',1.79818490375614237781e+09);
INSERT INTO "journal" VALUES('1ae68c2c-57b0-4093-907c-26c8680dcf83',3,'acme','model.replied','model:0','""',1,'{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.5,"prompt":[{"role":"user","content":"quick"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2}}',1.79818490376075100899e+09);
INSERT INTO "journal" VALUES('1ae68c2c-57b0-4093-907c-26c8680dcf83',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":25.7,"stats":{"messages":3}}',1.79818490376290655136e+09);
INSERT INTO "journal" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"c357cd14-9c16-45bc-8d1b-d4e965c319a6","child_id":"1ae68c2c-57b0-4093-907c-26c8680dcf83"}',1.79818490376290750503e+09);
INSERT INTO "journal" VALUES('647bb599-85fe-4509-89aa-dbd72bc5190a',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1798184903.77131);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490377685284613e+09);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.79818490378350710865e+09);
INSERT INTO "journal" VALUES('647bb599-85fe-4509-89aa-dbd72bc5190a',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":15.7}',1.79818490378704905511e+09);
INSERT INTO "journal" VALUES('a6f210db-7b91-468a-8dca-cc0439b21e63',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490379890060428e+09);
INSERT INTO "journal" VALUES('647bb599-85fe-4509-89aa-dbd72bc5190a',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[{"role":"user","content":"charging"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6}}',1.79818490380541920665e+09);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":31.2}',1.79818490380802607536e+09);
INSERT INTO "journal" VALUES('647bb599-85fe-4509-89aa-dbd72bc5190a',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79818490381482505796e+09);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1.79818490381686401369e+09);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',5,'acme','memory.recalled','model:0/memory','""',1,'{"summary":"","turns":[]}',1.79818490381981515883e+09);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',6,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9}}',1.79818490382322120667e+09);
INSERT INTO "journal" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb',7,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.7,"retries":0,"cached":false,"artifacts":[{"id":"4ae80559-3630-4cfd-9690-05ccf5cd1778","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818490382691693312e+09);
INSERT INTO "journal" VALUES('ebd86ea3-0fa9-4109-8927-30266f35a511',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490384833812711e+09);
INSERT INTO "journal" VALUES('bcbfaeb4-7461-4af9-8294-f7aed58058e7',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490385397267345e+09);
INSERT INTO "journal" VALUES('bcbfaeb4-7461-4af9-8294-f7aed58058e7',2,'acme','pause.requested',NULL,'""',0,'{}',1.79818490385946607584e+09);
INSERT INTO "journal" VALUES('bcbfaeb4-7461-4af9-8294-f7aed58058e7',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.79818490385946607584e+09);
INSERT INTO "journal" VALUES('76daf64a-026c-456e-a382-86a2badff015',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490407267808908e+09);
INSERT INTO "journal" VALUES('9ff0610b-e033-4b83-bfc3-e9a5037876d6',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818490408233857156e+09);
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
INSERT INTO "patches" VALUES('c357cd14-9c16-45bc-8d1b-d4e965c319a6','1ae68c2c-57b0-4093-907c-26c8680dcf83','acme','8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.7981849037372398376e+09,1.79818490376290750503e+09,NULL);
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
INSERT INTO "questions" VALUES('34b88bab-7666-4c02-a423-8e0b624dc306','20b0303c-2fa6-44f0-827e-119800495ad9','acme','20b0303c-2fa6-44f0-827e-119800495ad9','20b0303c-2fa6-44f0-827e-119800495ad9','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79818490350532412527e+09,NULL);
INSERT INTO "questions" VALUES('dc110c8e-7695-4aef-b724-2a609e89bf5b','078e7e5d-14b1-43fa-87ab-2bd6211f4620','acme','078e7e5d-14b1-43fa-87ab-2bd6211f4620','078e7e5d-14b1-43fa-87ab-2bd6211f4620','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79818490356717610358e+09,NULL);
INSERT INTO "questions" VALUES('7f6ab151-ef7e-48fe-aa6b-e9656964180f','c3a05b4c-70da-415e-9b4e-6079a03247bf','acme','c3a05b4c-70da-415e-9b4e-6079a03247bf','c3a05b4c-70da-415e-9b4e-6079a03247bf','pending','rt_0WEnr0v8F74-XmT9M51hq9FKm04sgx3_','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}',NULL,1.79818490361701154708e+09,NULL);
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
INSERT INTO "schedules" VALUES('6035f6fb-ed7e-4b63-87a7-13403d8b22e1','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79818490406621813771e+09);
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
INSERT INTO "taskloom_version" VALUES('0001');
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
	ended_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT tasks_worker CHECK ((state = 'running') = (worker_id IS NOT NULL)), 
	CONSTRAINT tasks_ended_have_a_reason CHECK ((state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)), 
	CONSTRAINT tasks_state CHECK (state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')), 
	CONSTRAINT tasks_secrets CHECK (unsettled OR secrets IS NULL)
);
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.79818490206539726254e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"7aae53bd-954b-4af9-bddf-bc130e33c1b1","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79818490206539726254e+09,1.79818490206539726254e+09,1.79818490207848334311e+09,1.79818490208320760732e+09,NULL,NULL,NULL,1.79818490343609404561e+09);
INSERT INTO "tasks" VALUES('3469ff93-9b63-4973-8d24-092142313083','acme','3469ff93-9b63-4973-8d24-092142313083',NULL,NULL,'3469ff93-9b63-4973-8d24-092142313083','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.7981849034446008205e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5"}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"093116f9-a843-46cf-aad6-8387184e2435","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.7981849034446008205e+09,1.7981849034446008205e+09,1.79818490345149588588e+09,1.79818490345215129854e+09,NULL,NULL,NULL,1.79818490346561765669e+09);
INSERT INTO "tasks" VALUES('20b0303c-2fa6-44f0-827e-119800495ad9','acme','20b0303c-2fa6-44f0-827e-119800495ad9',NULL,NULL,'20b0303c-2fa6-44f0-827e-119800495ad9','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.79818490347318267821e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:2',9,0,0,0,1,0,1.28834247589111328125e-02,'cancelled','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"ab5a84c2-32a6-4768-b988-394ad6f78949","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79818490347318267821e+09,1.79818490347318267821e+09,1.79818490347982549667e+09,1.79818490348052716252e+09,NULL,NULL,NULL,1.79818490352206730841e+09);
INSERT INTO "tasks" VALUES('078e7e5d-14b1-43fa-87ab-2bd6211f4620','acme','078e7e5d-14b1-43fa-87ab-2bd6211f4620',NULL,NULL,'078e7e5d-14b1-43fa-87ab-2bd6211f4620','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79818490352958178517e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"dc110c8e-7695-4aef-b724-2a609e89bf5b","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}',NULL,NULL,X'67414141414142724C685F4879332D584476494366596469596F65433146514663777962794A315057475F6674587A6D5276364C527875625445644B50356A46715656666B7A64523467504837566F6D4F524B356D357A74386149656E497874614B4C7A685933754F483032626B5F6A6C71734E46706B3D',1.79818490352958178517e+09,1.79818490352958178517e+09,1.79818490353644371039e+09,1.79818490353724408153e+09,1.79818490357246875757e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('c3a05b4c-70da-415e-9b4e-6079a03247bf','acme','c3a05b4c-70da-415e-9b4e-6079a03247bf',NULL,NULL,'c3a05b4c-70da-415e-9b4e-6079a03247bf','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.79818490358313751217e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_0WEnr0v8F74-XmT9M51hq9FKm04sgx3_"}',NULL,NULL,X'67414141414142724C685F48674E38524D71424F634F72486F5764486B67384349395257682D53777457515861646661576150635F567158414C427476576F78416E2D63464537514F362D696D794A714B4C6A5F365871414D4C696376434E4335616279773942484A705F4E6144586A533261745351303D',1.79818490358313751217e+09,1.79818490358313751217e+09,1.79818490358941435809e+09,1.79818490359001183515e+09,1.79818490362225913998e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('189ba477-54e2-418c-9bc4-a1e48cd0d3c2','acme','189ba477-54e2-418c-9bc4-a1e48cd0d3c2',NULL,NULL,'189ba477-54e2-418c-9bc4-a1e48cd0d3c2','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.79818490363656067849e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}','{"children":[{"task_ids":["bb95359d-c0b1-4598-8f8c-5ef745e7aa29"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F4837344B666B79436A3475385579314444733953737061747938364A574A6F68624678554D764270642D4A6F6C7251666D666D75493333545979434D5A3350416458413432676D51707245667253496C356553376C365738616D486E73424D644F7A6A684C395A38426E6B593D',1.79818490363656067849e+09,1.79818490363656067849e+09,1.79818490364423131939e+09,1.79818490364490604399e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('bb95359d-c0b1-4598-8f8c-5ef745e7aa29','acme','189ba477-54e2-418c-9bc4-a1e48cd0d3c2',NULL,'189ba477-54e2-418c-9bc4-a1e48cd0d3c2','189ba477-54e2-418c-9bc4-a1e48cd0d3c2','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.79818490363656067849e+09,1,1,0,0,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9','bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["189ba477-54e2-418c-9bc4-a1e48cd0d3c2"],"payers":["189ba477-54e2-418c-9bc4-a1e48cd0d3c2"],"cancelled_with":["189ba477-54e2-418c-9bc4-a1e48cd0d3c2"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F4837344B666B79436A3475385579314444733953737061747938364A574A6F68624678554D764270642D4A6F6C7251666D666D75493333545979434D5A3350416458413432676D51707245667253496C356553376C365738616D486E73424D644F7A6A684C395A38426E6B593D',1.79818490365841341022e+09,1.79818490365841341022e+09,1.79818490367575192453e+09,1.79818490367765426631e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('8a5f4fed-41ab-429d-b31d-e84d57c6f8e7','acme','8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',NULL,NULL,'8a5f4fed-41ab-429d-b31d-e84d57c6f8e7','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79818490369877314561e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}','{"children":[{"task_ids":["1ae68c2c-57b0-4093-907c-26c8680dcf83"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F484C70744267314768396C59436245385176794C7A45687657577A5F76794749434A7432547065396A736E5252514F3151524B4D62565731436F5078786E706C773266527A31476F466F36313441616B61747A474847716C614D31766A677839515039794350454671654F633D',1.79818490369877314561e+09,1.79818490369877314561e+09,1.79818490372268295291e+09,1.79818490372340202337e+09,1.79818490376290750503e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('1ae68c2c-57b0-4093-907c-26c8680dcf83','acme','8a5f4fed-41ab-429d-b31d-e84d57c6f8e7',NULL,'8a5f4fed-41ab-429d-b31d-e84d57c6f8e7','8a5f4fed-41ab-429d-b31d-e84d57c6f8e7','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79818490369877314561e+09,1,1,0,0,NULL,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["8a5f4fed-41ab-429d-b31d-e84d57c6f8e7"],"payers":["8a5f4fed-41ab-429d-b31d-e84d57c6f8e7"],"cancelled_with":["8a5f4fed-41ab-429d-b31d-e84d57c6f8e7"],"gate_id":"1ae68c2c-57b0-4093-907c-26c8680dcf83","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.7981849037372398376e+09,1.7981849037372398376e+09,1.79818490375064086918e+09,1.79818490375614237781e+09,1.79818490376290750503e+09,NULL,NULL,1.79818490376290655136e+09);
INSERT INTO "tasks" VALUES('647bb599-85fe-4509-89aa-dbd72bc5190a','acme','647bb599-85fe-4509-89aa-dbd72bc5190a',NULL,NULL,'647bb599-85fe-4509-89aa-dbd72bc5190a','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1798184903.77131,1,1,0,0,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9','bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F486453624573756B726269526348726945614332305165317A617A4D6958796447567A62504836386A547054456F546A6F646D664B70666B30314A32784A38335F79305F55394733776C4C415557426269667033747958553841633367777466345A435F36596645786C6B733D',1798184903.77131,1798184903.77131,1.79818490378285646439e+09,1.79818490378704905511e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('7f490e34-3b82-4d2a-9c44-23c34e7c3bbb','acme','busy',NULL,NULL,'7f490e34-3b82-4d2a-9c44-23c34e7c3bbb','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.79818490377685284613e+09,1,1,0,0,'bba1b5fa-2639-4db7-bf37-0c58b8a7afe9','bba1b5fa-2639-4db7-bf37-0c58b8a7afe9:10',7,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"running","remembers":true}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F486C4659556C45357879324777586254676C37434A4737414B64526949546A546A4539645F754B584A61486B527335415677536763674A655A6165394C6C6669713061496A7559494272356C546A505F74564448636F5734393275504D435876484B347652374A4F743869383D',1.79818490377685284613e+09,1.79818490377685284613e+09,1.79818490379835462574e+09,1.79818490380802607536e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('a6f210db-7b91-468a-8dca-cc0439b21e63','acme','busy',NULL,NULL,'a6f210db-7b91-468a-8dca-cc0439b21e63','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.79818490379890060428e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F48443272735A6D5872586A626F75584D594554673270744E6B5A6761686D72614B385572675A424E4856594378724F554B315F6155327063494C71565956554B633959535153694132567771756153504572496F43424B623062703454456C4B7669307569346448396F434D3D',1.79818490379890060428e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('ebd86ea3-0fa9-4109-8927-30266f35a511','acme','ebd86ea3-0fa9-4109-8927-30266f35a511',NULL,NULL,'ebd86ea3-0fa9-4109-8927-30266f35a511','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79818490384833812711e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F484253744C3934746632384451734B31596D584E4E4B77516E7957446F564A54444E764B524C7072335A4E543376496E6A4830357932426C635A694A4A51457747434B7A6578773558784E555658417778796A3245382D783045354356674571747A4A3173675255434E74673D',1.79818490384833812711e+09,1.79818490384833812711e+09,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('bcbfaeb4-7461-4af9-8294-f7aed58058e7','acme','bcbfaeb4-7461-4af9-8294-f7aed58058e7',NULL,NULL,'bcbfaeb4-7461-4af9-8294-f7aed58058e7','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79818490385397267345e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null}',NULL,NULL,X'67414141414142724C685F48475F75723347456D66436D37426653784766634278317757763258756F564839746B6750476E65574E4532594F307754682D30426C69354867534C4A716934357664634C746C6A44516A36664A6C45674B4F3771425A2D7846393836354D3234305449676A3842333273383D',1.79818490385397267345e+09,1.79818490385397267345e+09,NULL,NULL,1.79818490385946607584e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('76daf64a-026c-456e-a382-86a2badff015','acme','76daf64a-026c-456e-a382-86a2badff015',NULL,NULL,'76daf64a-026c-456e-a382-86a2badff015','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.79818490407267808908e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F4934645449574B37686A6652546E76494F596753706C757135355133495156573168473147624D39696D5A7162504B6744726865434277465A427079674C70715766355F697070772D54776F4733516D56413073466A4475333534766353727349675F594B486A5352342D553D',1.79818490407267808908e+09,1.79818490407267808908e+09,1.79818490407755208018e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('9ff0610b-e033-4b83-bfc3-e9a5037876d6','acme','9ff0610b-e033-4b83-bfc3-e9a5037876d6',NULL,NULL,'9ff0610b-e033-4b83-bfc3-e9a5037876d6','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1.79818490408233857156e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798184914.079576,"request_digest":"6bbc134e7bb5fe735907745f69ad1a9b"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C685F49775A32637A31564B325F4361554865746B7144316367514C5751744573316A4B5A2D7567633950565F66352D4E6D5F4E346E4A57487A5549497458515731334E5F626A687777585F5A503977692D797958796966395A357567564D73424B7378416168696A5A67645A384D3D',1.79818490408233857156e+09,NULL,NULL,NULL,NULL,1.79818491407957601552e+09,NULL,NULL);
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
INSERT INTO "workers" VALUES('bba1b5fa-2639-4db7-bf37-0c58b8a7afe9','loom','["default"]',200,1.79818490165333509447e+09,1.79818491665333676345e+09);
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
COMMIT;
