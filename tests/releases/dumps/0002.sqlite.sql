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
INSERT INTO "api_keys" VALUES('8e8ce25b30bd','acme','2c5f395872c24b2ccd1d804ad899e81b39c5b318729dd13af662153cec9b8e58',NULL,'["*"]',1.79821512886474394799e+09,NULL);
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
INSERT INTO "artifacts" VALUES('067c5ad0-4be7-45e0-8edd-4d16abbb7ffa','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513027958869933e+09);
INSERT INTO "artifacts" VALUES('32635462-329e-49e3-99ea-9803b074600b','c9a95d21-434a-4f12-9b5b-0a3e806a02fd','acme','c9a95d21-434a-4f12-9b5b-0a3e806a02fd',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513035973644259e+09);
INSERT INTO "artifacts" VALUES('bb87829b-d910-47ed-bacb-8cef9cb9357d','cb119025-5e70-4ca6-982b-1c6b42e5a354','acme','cb119025-5e70-4ca6-982b-1c6b42e5a354',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513040213894849e+09);
INSERT INTO "artifacts" VALUES('dc2fa57e-1c19-4a9a-9bce-aa35209c2bb7','1ea0095d-ccc3-4656-a570-f302fbf950d6','acme','1ea0095d-ccc3-4656-a570-f302fbf950d6',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513048839211465e+09);
INSERT INTO "artifacts" VALUES('56918d5a-6605-4b88-926b-37ae0c2bae78','417cf610-2c9d-4a72-889b-54f13e791300','acme','417cf610-2c9d-4a72-889b-54f13e791300',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513056521201136e+09);
INSERT INTO "artifacts" VALUES('a6d0df4a-02ad-4f62-82c2-641ec1b079af','156cb91c-3eee-4b05-88ba-922e0cad3d55','acme','f44a2f58-c300-44f3-844f-d424f385e952',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513069852328297e+09);
INSERT INTO "artifacts" VALUES('dd55722d-dcb4-4011-abfd-6c38ef36eafd','0dc9f99c-8fcf-4bdb-b315-c494e0c271ad','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.79821513091881608967e+09);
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
INSERT INTO "inbox" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad','steering:01e8801bd6fe49dcb2f70cffa256de2a','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.79821513083930802348e+09);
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
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7982151291360902786e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":21.9}',1.79821512915799069402e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1081.5,"prompt":[{"role":"user","content":"complete"}]}',1.79821513026958847052e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.0,"retries":0,"cached":false,"artifacts":[{"id":"067c5ad0-4be7-45e0-8edd-4d16abbb7ffa","name":"file.txt","type":"text/plain","size":4}]}',1.79821513028539514537e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":30.8,"prompt":[]}',1798215130.32125);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":1188.9,"stats":{"messages":5}}',1.79821513032498288154e+09);
INSERT INTO "journal" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513033770656589e+09);
INSERT INTO "journal" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":10.3}',1.79821513034799337384e+09);
INSERT INTO "journal" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.4,"prompt":[{"role":"user","content":"failed"}]}',1.7982151303557455539e+09);
INSERT INTO "journal" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.2,"retries":0,"cached":false,"artifacts":[{"id":"32635462-329e-49e3-99ea-9803b074600b","name":"file.txt","type":"text/plain","size":4}]}',1.79821513036246013635e+09);
INSERT INTO "journal" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":27.9,"stats":null}',1.79821513036555886274e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513037529897693e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":9.0}',1.79821513038432502745e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.6,"prompt":[{"role":"user","content":"approval"}]}',1.79821513039685821535e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":6.0,"retries":0,"cached":false,"artifacts":[{"id":"bb87829b-d910-47ed-bacb-8cef9cb9357d","name":"file.txt","type":"text/plain","size":4}]}',1.7982151304078147411e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.5,"prompt":[]}',1.79821513041663479806e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"ffdee664-ef78-4070-9b3b-f1dd03f802b2"}',1.7982151304214804172e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79821513043364429474e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79821513044500350952e+09);
INSERT INTO "journal" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":69.7,"stats":null}',1.79821513044500350952e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513045619726187e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":8.6}',1.79821513046477270128e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.6,"prompt":[{"role":"user","content":"approval"}]}',1.79821513047836232189e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.4,"retries":0,"cached":false,"artifacts":[{"id":"dc2fa57e-1c19-4a9a-9bce-aa35209c2bb7","name":"file.txt","type":"text/plain","size":4}]}',1.79821513049365949632e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.8,"prompt":[]}',1.79821513050304341314e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"afff7fa7-6890-43bb-97d2-f25348333dea"}',1.79821513050854778293e+09);
INSERT INTO "journal" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79821513051655793189e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7982151305292420387e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":11.8}',1.79821513054102706911e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.4,"prompt":[{"role":"user","content":"asking"}]}',1.79821513055700540539e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.3,"retries":0,"cached":false,"artifacts":[{"id":"56918d5a-6605-4b88-926b-37ae0c2bae78","name":"file.txt","type":"text/plain","size":4}]}',1.79821513057075333587e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.6,"prompt":[]}',1.79821513058170914648e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.79821513059094715116e+09);
INSERT INTO "journal" VALUES('417cf610-2c9d-4a72-889b-54f13e791300',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.7982151306034305096e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513061729383467e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":11.0}',1.79821513062831258777e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.3,"prompt":[{"role":"user","content":"parent"}]}',1.79821513064367079735e+09);
INSERT INTO "journal" VALUES('156cb91c-3eee-4b05-88ba-922e0cad3d55',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513065204954145e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"156cb91c-3eee-4b05-88ba-922e0cad3d55","agent":"lead","tool":null}',1.79821513065204954145e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"156cb91c-3eee-4b05-88ba-922e0cad3d55","status":"pending"}}',1.79821513065204954145e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.3,"prompt":[]}',1.7982151306669313908e+09);
INSERT INTO "journal" VALUES('156cb91c-3eee-4b05-88ba-922e0cad3d55',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":25.3}',1.79821513067737221713e+09);
INSERT INTO "journal" VALUES('f44a2f58-c300-44f3-844f-d424f385e952',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79821513068751382821e+09);
INSERT INTO "journal" VALUES('156cb91c-3eee-4b05-88ba-922e0cad3d55',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.7,"prompt":[{"role":"user","content":"running"}]}',1.79821513069464349746e+09);
INSERT INTO "journal" VALUES('156cb91c-3eee-4b05-88ba-922e0cad3d55',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.9,"retries":0,"cached":false,"artifacts":[{"id":"a6d0df4a-02ad-4f62-82c2-641ec1b079af","name":"file.txt","type":"text/plain","size":4}]}',1.79821513070707678797e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513071344685555e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":10.4}',1.79821513072384309766e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.5,"prompt":[{"role":"user","content":"gated"}]}',1.7982151307384355068e+09);
INSERT INTO "journal" VALUES('bee9f2fb-cedb-465f-92a8-aad1790945f0',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513074579429625e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"bee9f2fb-cedb-465f-92a8-aad1790945f0","agent":"lead","tool":null}',1.79821513074579429625e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"bee9f2fb-cedb-465f-92a8-aad1790945f0","status":"pending"}}',1.79821513074579429625e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[]}',1.79821513075678443907e+09);
INSERT INTO "journal" VALUES('bee9f2fb-cedb-465f-92a8-aad1790945f0',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":24.2}',1.79821513076994514467e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79821513078156328202e+09);
INSERT INTO "journal" VALUES('bee9f2fb-cedb-465f-92a8-aad1790945f0',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.6,"prompt":[{"role":"user","content":"quick"}]}',1.79821513078737330437e+09);
INSERT INTO "journal" VALUES('bee9f2fb-cedb-465f-92a8-aad1790945f0',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":46.1,"stats":{"messages":3}}',1.79821513079185724259e+09);
INSERT INTO "journal" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"f400867e-63da-42b3-a0fb-7abc57a98c0a","child_id":"bee9f2fb-cedb-465f-92a8-aad1790945f0"}',1.79821513079185819625e+09);
INSERT INTO "journal" VALUES('2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513080783843994e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513081884145736e+09);
INSERT INTO "journal" VALUES('2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":14.9}',1.79821513082270336152e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.79821513083930802348e+09);
INSERT INTO "journal" VALUES('7a9365c3-22e6-49cd-8f4f-40dcc54e2138',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513085334062573e+09);
INSERT INTO "journal" VALUES('2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.9,"prompt":[{"role":"user","content":"charging"}]}',1.79821513087126708032e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":60.5}',1.79821513087931060788e+09);
INSERT INTO "journal" VALUES('2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79821513089157295223e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1.79821513089506983761e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',5,'acme','memory.recalled','model:0/memory','""',1,'{"summary":"","turns":[]}',1.79821513090674090385e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',6,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.6,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}]}',1.79821513091363859178e+09);
INSERT INTO "journal" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad',7,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.8,"retries":0,"cached":false,"artifacts":[{"id":"dd55722d-dcb4-4011-abfd-6c38ef36eafd","name":"file.txt","type":"text/plain","size":4}]}',1.7982151309220821857e+09);
INSERT INTO "journal" VALUES('5fe7d0f1-44b8-4f23-88f0-d108aa1626a7',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513093962430948e+09);
INSERT INTO "journal" VALUES('5f52c67d-69d9-464b-8c6b-e6b1d1a5f68b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513095018434519e+09);
INSERT INTO "journal" VALUES('5f52c67d-69d9-464b-8c6b-e6b1d1a5f68b',2,'acme','pause.requested',NULL,'""',0,'{}',1.7982151309641945362e+09);
INSERT INTO "journal" VALUES('5f52c67d-69d9-464b-8c6b-e6b1d1a5f68b',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.7982151309641945362e+09);
INSERT INTO "journal" VALUES('18af3923-a6bf-42b9-a49a-1b117ad2f191',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513100032663338e+09);
INSERT INTO "journal" VALUES('141f63bc-a7f4-4289-a880-0aa0bc05c9f9',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79821513101344370843e+09);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "kept_secrets" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd','acme',X'67414141414142724C705861456E6638644B65387153646A626839437068574E6F4F33756E52706D30436C35706D313173556B38574434757A5447314E504768446641356A4D4A32513475526D6E476847763135497A44626F4A5150303831754354584F717732747249436830584445436744693164633D',1.7988199303655588627e+09);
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
INSERT INTO "patches" VALUES('f400867e-63da-42b3-a0fb-7abc57a98c0a','bee9f2fb-cedb-465f-92a8-aad1790945f0','acme','d55a7d15-0255-4f92-9277-5b00a8daf87f',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.79821513074579429625e+09,1.79821513079185819625e+09,NULL);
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
INSERT INTO "questions" VALUES('ffdee664-ef78-4070-9b3b-f1dd03f802b2','cb119025-5e70-4ca6-982b-1c6b42e5a354','acme','cb119025-5e70-4ca6-982b-1c6b42e5a354','cb119025-5e70-4ca6-982b-1c6b42e5a354','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.7982151304214804172e+09,NULL);
INSERT INTO "questions" VALUES('afff7fa7-6890-43bb-97d2-f25348333dea','1ea0095d-ccc3-4656-a570-f302fbf950d6','acme','1ea0095d-ccc3-4656-a570-f302fbf950d6','1ea0095d-ccc3-4656-a570-f302fbf950d6','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79821513050854778293e+09,NULL);
INSERT INTO "questions" VALUES('8da3e1fa-a32b-4724-a4a6-92d6a7df3ac6','417cf610-2c9d-4a72-889b-54f13e791300','acme','417cf610-2c9d-4a72-889b-54f13e791300','417cf610-2c9d-4a72-889b-54f13e791300','pending','rt_k2n-T1YXeUuwxJkd2ob7MCCpNav1lNwc','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}',NULL,1.79821513059094715116e+09,NULL);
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
INSERT INTO "schedules" VALUES('869dde72-10e7-4b1f-8d17-594b1476c37a','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79821513099209165571e+09);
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
INSERT INTO "taskloom_version" VALUES('0002');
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
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.7982151291360902786e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"067c5ad0-4be7-45e0-8edd-4d16abbb7ffa","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.7982151291360902786e+09,1.7982151291360902786e+09,1.79821512915422415733e+09,1.79821512915799069402e+09,NULL,NULL,NULL,1.79821513032498288154e+09);
INSERT INTO "tasks" VALUES('c9a95d21-434a-4f12-9b5b-0a3e806a02fd','acme','c9a95d21-434a-4f12-9b5b-0a3e806a02fd',NULL,NULL,'c9a95d21-434a-4f12-9b5b-0a3e806a02fd','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.79821513033770656589e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"32635462-329e-49e3-99ea-9803b074600b","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.79821513033770656589e+09,1.79821513033770656589e+09,1.7982151303472094536e+09,1.79821513034799337384e+09,NULL,NULL,NULL,1.79821513036555886274e+09);
INSERT INTO "tasks" VALUES('cb119025-5e70-4ca6-982b-1c6b42e5a354','acme','cb119025-5e70-4ca6-982b-1c6b42e5a354',NULL,NULL,'cb119025-5e70-4ca6-982b-1c6b42e5a354','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.79821513037529897693e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:2',9,0,0,0,1,0,1.135921478271484375e-02,'cancelled','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"bb87829b-d910-47ed-bacb-8cef9cb9357d","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79821513037529897693e+09,1.79821513037529897693e+09,1.79821513038350033761e+09,1.79821513038432502745e+09,NULL,NULL,NULL,1.79821513044500350952e+09);
INSERT INTO "tasks" VALUES('1ea0095d-ccc3-4656-a570-f302fbf950d6','acme','1ea0095d-ccc3-4656-a570-f302fbf950d6',NULL,NULL,'1ea0095d-ccc3-4656-a570-f302fbf950d6','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79821513045619726187e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"afff7fa7-6890-43bb-97d2-f25348333dea","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}',NULL,NULL,X'67414141414142724C7058614B3163507A2D63454966365A69574A724F424B6C6B4C545651716D69644756367A454D5F476A47366248316E576E5944446B4E3956654737616B6A6C6947676933506C7A466C66303154304A7A6E6A58767254416A2D2D6B69443431417678556E50594E572D43744F4F633D',1.79821513045619726187e+09,1.79821513045619726187e+09,1.79821513046380281443e+09,1.79821513046477270128e+09,1.79821513051655793189e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('417cf610-2c9d-4a72-889b-54f13e791300','acme','417cf610-2c9d-4a72-889b-54f13e791300',NULL,NULL,'417cf610-2c9d-4a72-889b-54f13e791300','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.7982151305292420387e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_k2n-T1YXeUuwxJkd2ob7MCCpNav1lNwc"}',NULL,NULL,X'67414141414142724C705861467A5F747472365672792D424750633859534E3569486B4C48657431524438596667633254324752497032545471474133414E79753370315A5270655435346176323839415464396D7461474E776D4F37424B75587569796142776733323565414370664D5A474867574D3D',1.7982151305292420387e+09,1.7982151305292420387e+09,1.79821513053994297979e+09,1.79821513054102706911e+09,1.7982151306034305096e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('f44a2f58-c300-44f3-844f-d424f385e952','acme','f44a2f58-c300-44f3-844f-d424f385e952',NULL,NULL,'f44a2f58-c300-44f3-844f-d424f385e952','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.79821513061729383467e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}','{"children":[{"task_ids":["156cb91c-3eee-4b05-88ba-922e0cad3d55"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C705861336271326D79376A324254333746626967427567655945466A59684649596B45536C466972306351684A6C594473594E36614C554C69484C6F65385F4571705A503139466A4750733377306F4B6930554B6A7754466464357630665753734163474A385171455559464F343D',1.79821513061729383467e+09,1.79821513061729383467e+09,1.79821513062734341615e+09,1.79821513062831258777e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('156cb91c-3eee-4b05-88ba-922e0cad3d55','acme','f44a2f58-c300-44f3-844f-d424f385e952',NULL,'f44a2f58-c300-44f3-844f-d424f385e952','f44a2f58-c300-44f3-844f-d424f385e952','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.79821513061729383467e+09,1,1,0,0,'c1acfbdc-c960-425f-92c6-401c485b8b77','c1acfbdc-c960-425f-92c6-401c485b8b77:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["f44a2f58-c300-44f3-844f-d424f385e952"],"payers":["f44a2f58-c300-44f3-844f-d424f385e952"],"cancelled_with":["f44a2f58-c300-44f3-844f-d424f385e952"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C705861336271326D79376A324254333746626967427567655945466A59684649596B45536C466972306351684A6C594473594E36614C554C69484C6F65385F4571705A503139466A4750733377306F4B6930554B6A7754466464357630665753734163474A385171455559464F343D',1.79821513065204954145e+09,1.79821513065204954145e+09,1.79821513067461180687e+09,1.79821513067737221713e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('d55a7d15-0255-4f92-9277-5b00a8daf87f','acme','d55a7d15-0255-4f92-9277-5b00a8daf87f',NULL,NULL,'d55a7d15-0255-4f92-9277-5b00a8daf87f','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79821513071344685555e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}','{"children":[{"task_ids":["bee9f2fb-cedb-465f-92a8-aad1790945f0"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7058616B4B303672316846475068445155444A3975536B594B7971617A666E434F63524B764170323834796F7A526E393041666762307273337A50327A504850464F4651426557314B4E6E5A36436F6A794A50657A354541504B6955586D514F65717032485837384B38707953553D',1.79821513071344685555e+09,1.79821513071344685555e+09,1.79821513072295498846e+09,1.79821513072384309766e+09,1.79821513079185819625e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('bee9f2fb-cedb-465f-92a8-aad1790945f0','acme','d55a7d15-0255-4f92-9277-5b00a8daf87f',NULL,'d55a7d15-0255-4f92-9277-5b00a8daf87f','d55a7d15-0255-4f92-9277-5b00a8daf87f','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79821513071344685555e+09,1,1,0,0,NULL,'c1acfbdc-c960-425f-92c6-401c485b8b77:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["d55a7d15-0255-4f92-9277-5b00a8daf87f"],"payers":["d55a7d15-0255-4f92-9277-5b00a8daf87f"],"cancelled_with":["d55a7d15-0255-4f92-9277-5b00a8daf87f"],"gate_id":"bee9f2fb-cedb-465f-92a8-aad1790945f0","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79821513074579429625e+09,1.79821513074579429625e+09,1.79821513076296305658e+09,1.79821513076994514467e+09,1.79821513079185819625e+09,NULL,NULL,1.79821513079185724259e+09);
INSERT INTO "tasks" VALUES('2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0','acme','2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0',NULL,NULL,'2337b1ec-2f02-41d2-bd12-ca1b7b7c3bf0','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1.79821513080783843994e+09,1,1,0,0,'c1acfbdc-c960-425f-92c6-401c485b8b77','c1acfbdc-c960-425f-92c6-401c485b8b77:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C705861432D437453515267495A6A646F504533626A445049666E547968444A676678656332546459615F34514A78594F44554F5961725662367677455142354F41635F5F6633714C6D4E544F7569555F356D42774271534E684F70513051356A4F43616131393948747A577974593D',1.79821513080783843994e+09,1.79821513080783843994e+09,1798215130.81775,1.79821513082270336152e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('0dc9f99c-8fcf-4bdb-b315-c494e0c271ad','acme','busy',NULL,NULL,'0dc9f99c-8fcf-4bdb-b315-c494e0c271ad','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.79821513081884145736e+09,1,1,0,0,'c1acfbdc-c960-425f-92c6-401c485b8b77','c1acfbdc-c960-425f-92c6-401c485b8b77:10',7,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"running","remembers":true}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7058617A6B44435F715F43443264446854446C6E3676706C786F75656154554E4A78714174553645446A4A6E6530596A6964374D534B4C69566A5A754A6C4A374441514A424C365A486F6477357A4D624C4F51457270504856304474435F36525448475A45496F4B6A6D713349343D',1.79821513081884145736e+09,1.79821513081884145736e+09,1.79821513083832311627e+09,1.79821513087931060788e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('7a9365c3-22e6-49cd-8f4f-40dcc54e2138','acme','busy',NULL,NULL,'7a9365c3-22e6-49cd-8f4f-40dcc54e2138','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.79821513085334062573e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C705861704E644C6D6247395F6B2D61596253686A47515A2D533357444C4D76745762777641384B725F54796C323376706E49614553767A5A427A5A556A4E5A336F4C377976445459597051435939676A7153364A6255774E3175494F377352546475396775304E33684952664E673D',1.79821513085334062573e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('5fe7d0f1-44b8-4f23-88f0-d108aa1626a7','acme','5fe7d0f1-44b8-4f23-88f0-d108aa1626a7',NULL,NULL,'5fe7d0f1-44b8-4f23-88f0-d108aa1626a7','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79821513093962430948e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C70586157432D3355587A5F7279496443585267375F7956503379334C574C614C6752344B41546B44534F483933475A39704C78477A5A59566F4D3932556D5A6C655741344B634B30387958384966324C595054374972526E336F7944586A5F777058553468724C6B7570487341303D',1.79821513093962430948e+09,1.79821513093962430948e+09,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('5f52c67d-69d9-464b-8c6b-e6b1d1a5f68b','acme','5f52c67d-69d9-464b-8c6b-e6b1d1a5f68b',NULL,NULL,'5f52c67d-69d9-464b-8c6b-e6b1d1a5f68b','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79821513095018434519e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null}',NULL,NULL,X'67414141414142724C705861714A72506D65437A416F79586B435078513064366C49574349324E723843335868446232645A73654137707168624E785269576735784D4E3852687649686F7675765A315A57693364394B756E4F7662766734424B3079502D2D4C31714D566658386939563043335A65343D',1.79821513095018434519e+09,1.79821513095018434519e+09,NULL,NULL,1.7982151309641945362e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('18af3923-a6bf-42b9-a49a-1b117ad2f191','acme','18af3923-a6bf-42b9-a49a-1b117ad2f191',NULL,NULL,'18af3923-a6bf-42b9-a49a-1b117ad2f191','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.79821513100032663338e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C7058614E45586F5A42745A5A4B7049627969486C363967546B4F4B45414B4A4B4C6F3276436B6777595741694F326A6B745478494F52654F4F586F7A7A397864514C4C6B4335464830755457482D42644C507A334D68634A4238774A523869795A2D4379565038446A44773555413D',1.79821513100032663338e+09,1.79821513100032663338e+09,1.79821513100762462615e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('141f63bc-a7f4-4289-a880-0aa0bc05c9f9','acme','141f63bc-a7f4-4289-a880-0aa0bc05c9f9',NULL,NULL,'141f63bc-a7f4-4289-a880-0aa0bc05c9f9','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1.79821513101344370843e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798215141.009673,"request_digest":"3e53cf5618701ced69f276ec8a8ef1e7","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C705862672D307878734D4B30776E6D4D54474A51454E34426D665F695759566A55416E6B714E46573036456F576A476267316162774A53414846305A61377141352D526F5A7A786A76384462765578575F43425F7430335F6E675833704B762D6E4D774C506D6E5272694567466F3D',1.79821513101344370843e+09,NULL,NULL,NULL,NULL,1.79821514100967311863e+09,NULL,NULL);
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
INSERT INTO "workers" VALUES('c1acfbdc-c960-425f-92c6-401c485b8b77','loom','["default"]',200,1.79821512885554456715e+09,1.79821514385554647452e+09);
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
COMMIT;
